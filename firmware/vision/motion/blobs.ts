import type { Box } from '../../protocol/fields.ts';
import type { Thumbnail } from './thumbnail.ts';

/** Cells are joined in blocks of this many a side, which bridges the holes in a body and drops lone specks. */
const BLOCK = 3;
const MIN_CELLS_IN_BLOCK = 2;
const MIN_CELLS = 10;
const MIN_CHANGED_CELLS = 4;

interface Blocks {
  columns: number;
  rows: number;
  foreground: Uint8Array;
  changed: Uint8Array;
}

/** The connected patches of foreground in which something has just changed, largest first. */
export function movingBlobs(thumbnail: Thumbnail, foreground: Uint8Array, changed: Uint8Array): Box[] {
  const blocks = countInBlocks(thumbnail, foreground, changed);
  const [blockWidth, blockHeight] = [BLOCK / thumbnail.columns, BLOCK / thumbnail.rows];
  const blobs: { box: Box; cells: number }[] = [];
  for (let block = 0; block < blocks.foreground.length; block++) {
    if ((blocks.foreground[block] ?? 0) < MIN_CELLS_IN_BLOCK) continue;
    const { left, top, right, bottom, cells, changedCells } = takeBlob(blocks, block);
    if (cells < MIN_CELLS || changedCells < MIN_CHANGED_CELLS) continue;
    const [x, y] = [left * blockWidth, top * blockHeight];
    const [width, height] = [Math.min(1, (right + 1) * blockWidth) - x, Math.min(1, (bottom + 1) * blockHeight) - y];
    blobs.push({ box: { x, y, width, height }, cells });
  }
  return blobs.sort((a, b) => b.cells - a.cells).map(({ box }) => box);
}

function countInBlocks(thumbnail: Thumbnail, foreground: Uint8Array, changed: Uint8Array): Blocks {
  const [columns, rows] = [Math.ceil(thumbnail.columns / BLOCK), Math.ceil(thumbnail.rows / BLOCK)];
  const blocks = { columns, rows, foreground: new Uint8Array(columns * rows), changed: new Uint8Array(columns * rows) };
  for (let cell = foreground.indexOf(1); cell >= 0; cell = foreground.indexOf(1, cell + 1)) {
    const [row, column] = [Math.floor(cell / thumbnail.columns), cell % thumbnail.columns];
    const block = Math.floor(row / BLOCK) * columns + Math.floor(column / BLOCK);
    blocks.foreground[block] = (blocks.foreground[block] ?? 0) + 1;
    blocks.changed[block] = (blocks.changed[block] ?? 0) + (changed[cell] ?? 0);
  }
  return blocks;
}

type Blob = Record<'left' | 'top' | 'right' | 'bottom' | 'cells' | 'changedCells', number>;

/** Floods outwards from one block, and clears the blocks that it takes. */
function takeBlob({ columns, rows, foreground, changed }: Blocks, first: number): Blob {
  const blob = { left: columns, top: rows, right: 0, bottom: 0, cells: 0, changedCells: 0 };
  const waiting = [first];
  for (let block = waiting.pop(); block !== undefined; block = waiting.pop()) {
    const cells = foreground[block] ?? 0;
    if (cells < MIN_CELLS_IN_BLOCK) continue;
    foreground[block] = 0;
    const [row, column] = [Math.floor(block / columns), block % columns];
    blob.cells += cells;
    blob.changedCells += changed[block] ?? 0;
    blob.left = Math.min(blob.left, column);
    blob.right = Math.max(blob.right, column);
    blob.top = Math.min(blob.top, row);
    blob.bottom = Math.max(blob.bottom, row);
    for (let r = Math.max(0, row - 1); r <= Math.min(rows - 1, row + 1); r++) {
      for (let c = Math.max(0, column - 1); c <= Math.min(columns - 1, column + 1); c++) waiting.push(r * columns + c);
    }
  }
  return blob;
}

import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { clamp } from '../geometry.ts';

/** About 190 by 105 for a wide picture, in which a person a tenth as high as the picture is still ten cells high. */
const CELLS = 20_000;

/** A frame reduced to a grid of cells. Motion and tracking read nothing else, so their cost is the same for any camera. */
export interface Thumbnail {
  atMs: number;
  columns: number;
  rows: number;
  y: Uint8Array;
  u: Uint8Array;
  v: Uint8Array;
}

export type Grid = Pick<Thumbnail, 'columns' | 'rows' | 'y'>;

/** A cell's brightness is the mean of four pixels spread over it, which halves the noise without reading the rest. */
export function shrink(frame: Frame): Thumbnail {
  const step = Math.max(2, Math.round(Math.sqrt((frame.width * frame.height) / CELLS)));
  const [columns, rows] = [Math.floor(frame.width / step), Math.floor(frame.height / step)];
  const [near, far] = [Math.floor(step / 4), Math.floor((3 * step) / 4)];
  const [y, u, v] = [new Uint8Array(columns * rows), new Uint8Array(columns * rows), new Uint8Array(columns * rows)];
  const luma = frame.y.data;
  for (let row = 0, cell = 0; row < rows; row++) {
    const upper = (row * step + near) * frame.y.stride;
    const lower = (row * step + far) * frame.y.stride;
    const chromaRow = (row * step + near) >> 1;
    for (let left = 0; left < columns * step; left += step, cell++) {
      const top = (luma[upper + left + near] ?? 0) + (luma[upper + left + far] ?? 0);
      y[cell] = (top + (luma[lower + left + near] ?? 0) + (luma[lower + left + far] ?? 0)) >> 2;
      u[cell] = frame.u.data[chromaRow * frame.u.stride + ((left + near) >> 1)] ?? 0;
      v[cell] = frame.v.data[chromaRow * frame.v.stride + ((left + near) >> 1)] ?? 0;
    }
  }
  return { atMs: frame.atMs, columns, rows, y, u, v };
}

/** The cells under a box. `right` and `bottom` are just past it. */
export function cellsOf({ columns, rows }: Grid, box: Box): Record<'left' | 'top' | 'right' | 'bottom', number> {
  return {
    left: clamp(Math.round(box.x * columns), 0, columns),
    top: clamp(Math.round(box.y * rows), 0, rows),
    right: clamp(Math.round((box.x + box.width) * columns), 0, columns),
    bottom: clamp(Math.round((box.y + box.height) * rows), 0, rows),
  };
}

/** The share of a box's cells that are set in a mask of ones and zeros. */
export function shareSet(thumbnail: Thumbnail, mask: Uint8Array, box: Box): number {
  const { left, top, right, bottom } = cellsOf(thumbnail, box);
  let set = 0;
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) set += mask[row * thumbnail.columns + column] ?? 0;
  }
  return set && set / ((right - left) * (bottom - top));
}

/** Row by row. */
export function* cellsIn(thumbnail: Thumbnail, box: Box): Generator<number> {
  const { left, top, right, bottom } = cellsOf(thumbnail, box);
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) yield row * thumbnail.columns + column;
}

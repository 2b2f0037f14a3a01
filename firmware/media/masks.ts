import type { Polygon } from '../protocol/fields.ts';
import type { Frame, Plane } from './frame.ts';

const [BLACK, NO_COLOUR] = [16, 128];

/** Paints the masks black, in blocks of 2 × 2 pixels. A block that a mask only touches is painted too. */
export function applyMasks(frame: Frame, masks: readonly Polygon[]): void {
  const [columns, rows] = [Math.ceil(frame.width / 2), Math.ceil(frame.height / 2)];
  for (const mask of masks) {
    for (let row = 0; row < rows; row++) {
      for (const [left, right] of spansBetween(mask, (2 * row) / frame.height, (2 * row + 2) / frame.height)) {
        const from = Math.floor((left * frame.width) / 2);
        const to = Math.min(columns, Math.ceil((right * frame.width) / 2));
        const end = Math.min(frame.width, 2 * to);
        for (const line of [2 * row, 2 * row + 1]) fill(frame.y, line, 2 * from, end, frame.fullRange ? 0 : BLACK);
        for (const plane of [frame.u, frame.v]) fill(plane, row, from, to, NO_COLOUR);
      }
    }
  }
}

function fill({ data, stride }: Plane, row: number, from: number, to: number, value: number): void {
  data.fill(value, row * stride + from, row * stride + to);
}

/** What a polygon covers of a horizontal band: its inside along the middle, and every edge that passes through. */
function spansBetween(polygon: Polygon, top: number, bottom: number): [number, number][] {
  const middle = (top + bottom) / 2;
  const spans: [number, number][] = [];
  const crossings: { x: number; turn: number }[] = [];
  polygon.forEach((a, index) => {
    const b = polygon.at(index - 1) ?? a;
    const [high, low] = [Math.min(a.y, b.y), Math.max(a.y, b.y)];
    if (low <= top || high >= bottom) return;
    const xAt = (y: number): number => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
    const ends = high === low ? [a.x, b.x] : [xAt(Math.max(top, high)), xAt(Math.min(bottom, low))];
    spans.push([Math.max(0, Math.min(...ends)), Math.max(...ends)]);
    if (high <= middle && middle < low) crossings.push({ x: xAt(middle), turn: Math.sign(b.y - a.y) });
  });
  // Counting windings keeps a part that the outline circles twice masked.
  crossings.sort((a, b) => a.x - b.x);
  let windings = 0;
  crossings.forEach(({ x, turn }, index) => {
    windings += turn;
    if (windings !== 0) spans.push([Math.max(0, x), crossings[index + 1]?.x ?? x]);
  });
  return spans;
}

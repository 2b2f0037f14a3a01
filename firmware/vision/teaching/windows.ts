// Searches a whole picture by colour alone, which is cheap, for the few places that are worth the model's time.
import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { cosine } from '../correlation.ts';
import { nesting, scaled, shifted } from '../geometry.ts';
import { coloursOf, type Signature } from './signature.ts';

/** The longer side of the smallest thing that can be told from others. */
export const LEAST_PIXELS = 32;
const MOST_WINDOWS = 3000;
const SAMPLES = { coarse: 9, fine: 18 };
const NUDGES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));

/** Up to `count` separate boxes of about this one's size, whose colours are most like those of the pictures. */
export function windowsLike(
  frame: Frame,
  { width, height }: Box,
  pictures: readonly Signature[],
  count: number,
): Box[] {
  const scored = (box: Box, samples: number): { box: Box; score: number } => {
    const colours = coloursOf(frame, box, samples);
    return { box, score: Math.max(...pictures.map((picture) => cosine(colours, picture.colours))) };
  };
  const ranked = (boxes: Box[], samples: number): Box[] =>
    boxes
      .map((box) => scored(box, samples))
      .sort((a, b) => b.score - a.score)
      .map(({ box }) => box);

  const stride = Math.max(0.5, Math.sqrt(1 / (width * height * MOST_WINDOWS)));
  const starts = (length: number): number[] =>
    Array.from({ length: 1 + Math.floor((1 - length) / (stride * length)) }, (_, step) => step * stride * length);
  const grid = starts(height).flatMap((y) => starts(width).map((x) => ({ x, y, width, height })));
  const best: Box[] = [];
  for (const box of ranked(grid, SAMPLES.coarse)) {
    if (best.length === count) break;
    if (best.every((other) => nesting(box, other) < 0.2)) best.push(box);
  }
  return best.flatMap((box) => {
    const nudged = NUDGES.map(({ x, y }) =>
      shifted(box, { x: (x * stride * width) / 3, y: (y * stride * height) / 3 }),
    );
    return ranked(
      nudged.flatMap((near) => [near, scaled(near, 1.2)]),
      SAMPLES.fine,
    ).slice(0, 1);
  });
}

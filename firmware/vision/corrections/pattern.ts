// Tells the thing that the owner spoke of from anything else in its place, so that a correction blinds no spot.
import type { Correction } from '../../protocol/camera-setup.ts';
import type { Box } from '../../protocol/fields.ts';
import type { DetectedLabel } from '../../protocol/history.ts';
import { correlation } from '../correlation.ts';
import { overlap } from '../geometry.ts';
import { cellsOf, type Grid } from '../motion/thumbnail.ts';
import { isAlive } from '../tracking/kinds.ts';

const SIDE = 8;
const SAME_PLACE = 0.55;
const SAME_PATTERN = 0.8;

/** The mean brightness in each part of a box. */
export function patternOf(picture: Grid, box: Box): Uint8Array {
  const [width, height] = [box.width / SIDE, box.height / SIDE];
  return new Uint8Array(SIDE * SIDE).map((_, index) => {
    const part = { x: box.x + (index % SIDE) * width, y: box.y + Math.floor(index / SIDE) * height, width, height };
    const { left, top, right, bottom } = cellsOf(picture, part);
    let [sum, cells] = [0, 0];
    for (let row = top; row < Math.max(bottom, top + 1); row++) {
      for (let column = left; column < Math.max(right, left + 1); column++, cells++) {
        sum += picture.y[row * picture.columns + column] ?? 0;
      }
    }
    return sum / cells;
  });
}

/** The owner's latest word on this very thing, if there is one. */
export function correctionFor(
  { label, box }: { label: DetectedLabel; box: Box },
  picture: Grid,
  corrections: readonly Correction[],
): Correction | undefined {
  return corrections.findLast(
    (correction) =>
      correction.pattern !== undefined &&
      isAlive(correction.label) === isAlive(label) &&
      overlap(correction.box, box) > SAME_PLACE &&
      correlation(Buffer.from(correction.pattern, 'base64'), patternOf(picture, correction.box)) > SAME_PATTERN,
  );
}

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyMasks } from './masks.ts';

function whiteFrame(width, height) {
  const plane = (columns, rows) => ({ data: new Uint8Array((columns + 3) * rows).fill(235), stride: columns + 3 });
  const half = () => plane(Math.ceil(width / 2), Math.ceil(height / 2));
  return { atMs: 0, width, height, y: plane(width, height), u: half(), v: half() };
}

function isInside(polygon, x, y) {
  const crossed = polygon.filter((a, index) => {
    const b = polygon.at(index - 1);
    return a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}

test('every pixel inside any outline is blank, in brightness and in colour', async () => {
  const fraction = fc.nat(1000).map((thousandths) => thousandths / 1000);
  const polygon = fc.array(fc.record({ x: fraction, y: fraction }), { minLength: 3, maxLength: 8 });
  const side = fc.integer({ min: 9, max: 50 });
  await fc.assert(
    fc.property(polygon, side, side, (mask, width, height) => {
      const frame = whiteFrame(width, height);
      applyMasks(frame, [mask]);
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const blank =
            frame.y.data[y * frame.y.stride + x] === 16 && frame.u.data[(y >> 1) * frame.u.stride + (x >> 1)] === 128;
          if (!blank && isInside(mask, (x + 0.5) / width, (y + 0.5) / height)) return false;
        }
      }
      return true;
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('the rest of the picture is left alone', () => {
  const frame = whiteFrame(40, 40);
  applyMasks(frame, [
    [
      { x: 0, y: 0 },
      { x: 0.5, y: 0 },
      { x: 0.5, y: 0.5 },
      { x: 0, y: 0.5 },
    ],
  ]);
  expect(frame.y.data.filter((value) => value === 16).length).toBe(400);
});

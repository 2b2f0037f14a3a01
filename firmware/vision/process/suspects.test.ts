import { expect, test } from 'vitest';
import { Suspects } from './suspects.ts';

const CAMERAS = ['a', 'b', 'c'];
const waits = (suspects, nowMs) => CAMERAS.map((camera) => suspects.waitMs(camera, nowMs));

test('one crash blames nobody', () => {
  const suspects = new Suspects();
  expect(suspects.crashed(CAMERAS, 1000)).toBeUndefined();
  expect(waits(suspects, 1000)).toEqual([0, 0, 0]);
});

test('a camera that keeps crashing the decoder is found, and left out for longer each time', () => {
  const suspects = new Suspects();
  suspects.crashed(CAMERAS, 1000);
  suspects.crashed(CAMERAS, 3000);
  expect(waits(suspects, 3000)).toEqual([0, 5000, 10_000]);
  expect(suspects.crashed(CAMERAS, 9000)).toBe('b');
  expect(waits(suspects, 13_000)).toEqual([0, 56_000, 0]);
  expect(suspects.crashed(CAMERAS, 70_000)).toBe('b');
  expect(waits(suspects, 70_000)).toEqual([0, 120_000, 0]);
});

test('a lone camera is never left out', () => {
  const suspects = new Suspects();
  for (const nowMs of [1000, 2000, 3000]) expect(suspects.crashed(['a'], nowMs)).toBeUndefined();
});

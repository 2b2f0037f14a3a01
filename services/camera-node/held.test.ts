import { expect, test } from 'vitest';
import { Held } from './held.ts';

test('an hour of restless trees does not push out a short visit before it', () => {
  const held = new Held(100 * 1000);
  const hold = (second) => held.add({ jpeg: new Uint8Array(1000), atMs: second * 1000 });
  for (const second of [0, 600, 601, 602]) hold(second);
  for (let second = 2000; second <= 5600; second++) hold(second);
  const seconds = held.stills.map(({ atMs }) => atMs / 1000);
  expect(seconds).toHaveLength(100);
  expect(seconds.some((second) => second >= 600 && second <= 602)).toBe(true);
  expect(seconds.at(-1)).toBe(5600);
});

import { expect, test } from 'vitest';
import { spansOthers } from './identity.ts';

const person = (x, width, confirmed = true) => ({
  label: 'person',
  box: { x, y: 0.4, width, height: 0.5 },
  confirmed,
  presentMs: 0,
  latest: { atMs: 0 },
});

test('a box around two who walk side by side is nobody new, but a third beside them is', () => {
  const pair = [person(0.3, 0.1), person(0.41, 0.1)];
  expect(spansOthers(person(0.31, 0.2, false), pair)).toBe(true);
  expect(spansOthers(person(0.47, 0.1, false), pair)).toBe(false);
});

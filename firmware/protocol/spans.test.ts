import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { holesIn } from './spans.ts';

test('gaps and coverage together are the whole span, and never overlap', async () => {
  const edges = fc.uniqueArray(fc.integer({ min: 0, max: 100 })).map((all) => all.sort((a, b) => a - b));
  const property = fc.property(edges, (all) => {
    const coverage = all.flatMap((toMs, index) => (index % 2 ? [{ fromMs: all[index - 1], toMs }] : []));
    const spans = [...coverage, ...holesIn(coverage, { fromMs: 0, toMs: 100 })].sort((a, b) => a.fromMs - b.fromMs);
    expect([...spans.map(({ fromMs }) => fromMs), 100]).toEqual([0, ...spans.map(({ toMs }) => toMs)]);
  });
  await fc.assert(property, { seed: 7 });
});

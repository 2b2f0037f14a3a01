import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyAt } from '../../../test/support/stick-figure.ts';
import { THRESHOLDS } from './thresholds.ts';
import { judgeBy } from './verdict.ts';

const judge = (bodies) => judgeBy(THRESHOLDS)({ bodies, sinceMs: -Infinity, atEdge: false });

const FALLS = {
  'from standing': ['standing', 2, 'standing', 0.9, 'onTheFloor'],
  'from a chair': ['seated', 2, 'seated', 0.9, 'onTheFloor'],
  'onto the seat of the trousers': ['standing', 2, 'standing', 0.6, 'satOnTheFloor'],
  'and sitting up afterwards': ['standing', 2, 'standing', 0.9, 'onTheFloor', 2.5, 'onTheFloor', 1.5, 'satOnTheFloor'],
  'some time after sitting down': ['standing', 0.5, 'standing', 1.2, 'seated', 3, 'seated', 0.9, 'onTheFloor'],
};
const NO_FALLS = {
  'sitting down hard': ['standing', 2, 'standing', 0.6, 'seated'],
  'slouching on a sofa': ['standing', 2, 'standing', 1.1, 'slouched'],
  'bending over': ['standing', 2, 'standing', 0.7, 'bent'],
  'tying shoes': ['standing', 2, 'standing', 0.8, 'tyingShoes'],
  'going to bed': ['standing', 2, 'standing', 1.2, 'seated', 0.3, 'seated', 1.8, 'inBed'],
  'lying down on the floor': ['standing', 2, 'standing', 1, 'kneeling', 0.9, 'allFours', 1.2, 'onTheFloor'],
  'tripping and getting up': ['standing', 2, 'standing', 0.9, 'onTheFloor', 1.8, 'onTheFloor', 1.5, 'standing'],
};

/** When the alert would first go. */
function alertMs(story, everyMs = 100, view = {}) {
  const bodies = [];
  for (let atMs = 0; atMs < 14_000; atMs += everyMs) {
    bodies.push(bodyAt(story, atMs, view));
    if (bodies.length % 3 === 0 && judge(bodies).is === 'fall') return atMs;
  }
  return undefined;
}

const noise = fc.array(fc.integer({ min: -10, max: 10 }), { minLength: 31, maxLength: 31 });
const views = fc.record({
  stature: fc.integer({ min: 15, max: 80 }).map((n) => n / 100),
  facing: fc.constantFrom(1, -1),
  noise,
});

async function holdsInAnyView(story, check) {
  const property = fc.property(views, fc.constantFrom(100, 200), ({ noise, ...view }, everyMs) => {
    let drawn = 0;
    check(alertMs(story, everyMs, { ...view, jitter: () => noise[drawn++ % noise.length] / 1000 }));
  });
  await fc.assert(property, { seed: 5, numRuns: 8 });
}

test.each(Object.entries(FALLS))('a fall %s is one at any distance, either way round', async (_, story) => {
  await holdsInAnyView(story, (atMs) => expect(atMs).toBeDefined());
});

test.each(Object.entries(NO_FALLS))('%s is no fall', async (_, story) => {
  await holdsInAnyView(story, (atMs) => expect(atMs).toBeUndefined());
});

test('the alert waits to see them stay down, and goes well within ten seconds', () => {
  const afterRestMs = alertMs(FALLS['from standing']) - 2900;
  expect(afterRestMs).toBeGreaterThan(4000);
  expect(afterRestMs).toBeLessThan(6000);
});

test('one wild pose is no descent', () => {
  const bodies = Array.from({ length: 100 }, (_, at) => bodyAt([at === 30 ? 'onTheFloor' : 'standing'], 100 * at));
  for (let count = 1; count <= bodies.length; count++)
    expect(['nothing', 'descending']).toContain(judge(bodies.slice(0, count)).is);
});

test('guesses at someone who has gone are no fall', () => {
  const bodies = Array.from({ length: 100 }, (_, at) => ({
    ...bodyAt([at < 20 ? 'standing' : 'onTheFloor'], 100 * at),
    score: at < 20 ? 0.6 : 0.15,
  }));
  expect(judge(bodies).is).toBe('nothing');
});

import { describe, expect, test } from 'vitest';
import { Passage } from './door.ts';

const LINE = { from: { x: 0.3, y: 0.6 }, to: { x: 0.7, y: 0.6 } };

/** Walks a person's feet through the points, five looks to each leg, and returns what is reported. */
function walk(points, { door = {}, height = 0.3, legMs = 1000 } = {}) {
  const passage = new Passage({ flipDoor: false, ...door }, 1, 0);
  const events = [];
  let waitingMs: number | undefined;
  for (let step = 0; step <= 5 * (points.length - 1); step++) {
    const leg = Math.floor(step / 5);
    const [from, to, share] = [points[leg], points[leg + 1] ?? points[leg], (step % 5) / 5];
    const [x, y] = [0, 1].map((axis) => from[axis] + share * (to[axis] - from[axis]));
    const atMs = (step * legMs) / 5;
    events.push(passage.step({ x: x - 0.05, y: y - height, width: 0.1, height }, atMs));
    if (passage.isWaiting) waitingMs ??= atMs;
  }
  return { crossings: [...events, passage.leave()].filter(Boolean), waitingMs };
}

/** Straight down the middle of the picture, through these heights. */
const down = (...heights) => heights.map((y) => [0.5, y]);

describe('a drawn line', () => {
  const door = { doorLine: LINE };

  test('gives in and out, and flipping swaps them', () => {
    expect(walk(down(0.3, 0.6, 0.9), { door })).toEqual({ crossings: ['in'], waitingMs: undefined });
    expect(walk(down(0.9, 0.6, 0.3), { door })).toEqual({ crossings: ['out'], waitingMs: undefined });
    expect(walk(down(0.3, 0.9), { door: { ...door, flipDoor: true } }).crossings).toEqual(['out']);
  });

  test('counts stepping out and coming back as two crossings', () => {
    expect(walk(down(0.9, 0.4, 0.4, 0.9), { door })).toEqual({ crossings: ['out', 'in'], waitingMs: undefined });
  });

  test('does not count swaying on the threshold', () => {
    expect(walk(down(0.3, 0.62, 0.58, 0.62, 0.58, 0.3), { door }).crossings).toEqual([]);
  });

  test('counts someone who vanishes just past it', () => {
    expect(walk(down(0.3, 0.62), { door }).crossings).toEqual(['in']);
  });

  test('does not count someone who goes around its end', () => {
    const around = down(0.3, 0.9).map(([, y]) => [0.9, y]);
    expect(walk(around, { door }).crossings).toEqual([]);
  });

  test('announces a caller within a second of their stopping', () => {
    const { crossings, waitingMs } = walk(down(0.3, 0.55, 0.55, 0.55, 0.3), { door });
    expect(crossings).toEqual([]);
    expect(waitingMs).toBeGreaterThan(1000);
    expect(waitingMs).toBeLessThanOrEqual(2000);
  });

  test('announces no passer-by, and nobody who stands indoors', () => {
    const past = [0.1, 0.4, 0.7, 1].map((x) => [x, 0.5]);
    expect(walk(past, { door }).waitingMs).toBeUndefined();
    expect(walk(down(0.8, 0.8), { door, legMs: 20_000 }).waitingMs).toBeUndefined();
  });
});

describe('the default line', () => {
  test('takes leaving by the bottom for in, and coming from there for out', () => {
    expect(walk(down(0.4, 0.7, 1)).crossings).toEqual(['in']);
    expect(walk(down(1, 0.7, 0.4)).crossings).toEqual(['out']);
  });

  test('gives no direction to a caller who comes right up to the camera and goes away', () => {
    const { crossings, waitingMs } = walk(down(0.4, 1, 1, 1, 0.4));
    expect(crossings).toEqual([]);
    expect(waitingMs).toBeDefined();
  });

  test.each([0.8, 0.86, 0.93])('announces a caller who comes from the side, with their feet at %f', (y) => {
    const { crossings, waitingMs } = walk([0, 0.3, 0.3, 0.3, 0].map((x) => [x, y]));
    expect(crossings).toEqual([]);
    expect(waitingMs).toBeLessThanOrEqual(2000);
  });

  test('does not take a caller whose leg shows first for someone going out', () => {
    const passage = new Passage({ flipDoor: false }, 1, 0);
    passage.step({ x: 0, y: 0.8, width: 0.05, height: 0.2 }, 0);
    const body = { x: 0.2, y: 0.1, width: 0.3, height: 0.9 };
    expect([400, 800, 1200].map((atMs) => passage.step(body, atMs)).filter(Boolean)).toEqual([]);
    expect(passage.isWaiting).toBe(true);
  });

  test('does not announce someone who steps out of the house and pauses', () => {
    expect(walk(down(1.1, 0.95, 0.95, 0.95)).waitingMs).toBeUndefined();
  });

  test('announces someone who appears on the doorstep within a second', () => {
    expect(walk(down(1, 1, 1), { height: 0.8 }).waitingMs).toBeLessThan(1000);
  });
});

// Finds and measures the times that a body went down. Lengths are in statures, so they hold at any distance.
import { type Body, FOLLOWED, median, SHARE, SURE, stature, tiltDegrees } from './body.ts';

export interface Descent {
  /** When the fastest half second began. */
  atMs: number;
  /** When most of the drop was done. */
  landedMs: number;
  /** In picture heights: how tall they were, and the levels of their shoulders and of the floor at their feet. */
  stature: number;
  top: number;
  floor: number;
  /** Of the torso, before they went down. */
  fromTiltDegrees: number;
  /** How far the shoulders and the hips sank. */
  drop: number;
  hipDrop: number;
  /** The part of `drop` in which the pose was sure. The rest may be the model's guess at someone who had gone. */
  seenDrop: number;
  /** Something of their size stayed where the descent ended, though it had no pose. */
  outlined: boolean;
  /** It was still there at the end, and clear of where they began. */
  clearOfStart: boolean;
  /** Of the shoulders in the fastest half second, in statures a second. */
  speed: number;
  hipSpeed: number;
  /** How long the middle of the drop took, from 20% to 85% of it. */
  durationMs: number;
}

const STEP_MS = 100;
const FASTEST_STEPS = 5;
const FASTEST_SECONDS = (FASTEST_STEPS * STEP_MS) / 1000;
/** A descent is traced back this far to where it began. */
const LEAD_STEPS = 12;
/** Where the body is by this long after its fastest moment is where that descent ended. */
export const SETTLED_AFTER_MS = 2600;

/** One value on an even grid of times, without the one-frame spikes of a wrong pose. */
function smoothed(bodies: readonly Body[], read: (body: Body) => number): number[] {
  const values = bodies.map(read);
  const clean = values.map((value, at) => median([values[at - 1] ?? value, value, values[at + 1] ?? value]));
  const grid: number[] = [];
  const startMs = bodies[0]?.atMs ?? 0;
  for (const [at, { atMs }] of bodies.entries()) {
    const [beforeMs, before, value] = [bodies[at - 1]?.atMs ?? atMs - 1, clean[at - 1] ?? 0, clean[at] ?? 0];
    for (let ms = startMs + grid.length * STEP_MS; ms <= atMs; ms += STEP_MS) {
      grid.push(before + ((value - before) * (ms - beforeMs)) / (atMs - beforeMs));
    }
  }
  return grid;
}

/** The bodies are in time order. A descent that has not settled yet is measured as far as it has gone. */
export function findDescents(all: readonly Body[]): Descent[] {
  // A weak pose with nothing under it is the model's guess, and the path is better drawn straight past it.
  const bodies = all.filter(({ score, outlined }) => score >= FOLLOWED || outlined);
  const startMs = bodies[0]?.atMs ?? 0;
  const timeOf = (step: number): number => startMs + step * STEP_MS;
  const shoulders = smoothed(bodies, (body) => body.shoulders.y);
  const hips = smoothed(bodies, (body) => body.hips.y);
  const scores = smoothed(bodies, (body) => body.score);
  const isSure = (step: number): boolean => (scores[step] ?? 0) >= SURE;
  const level = (step: number): number => shoulders[Math.min(step, shoulders.length - 1)] ?? 0;
  const sinking = shoulders.map((y, step) =>
    [0, 1, 2].some((back) => isSure(step - back)) ? level(step + FASTEST_STEPS) - y : 0,
  );

  const hipsSinking = hips.map((y, step) =>
    isSure(step) && isSure(step + FASTEST_STEPS) ? (hips[step + FASTEST_STEPS] ?? y) - y : 0,
  );

  function measure(fastest: number): Descent {
    let top = fastest;
    for (let step = fastest; step >= Math.max(0, fastest - LEAD_STEPS); step--) {
      if (level(step) < level(top) && isSure(step)) top = step;
    }
    const sureBetween = (from: number, to: number): Body[] =>
      bodies.filter(({ atMs, score }) => score >= SURE && atMs >= timeOf(from) && atMs <= timeOf(to));
    const before = sureBetween(top - 2, fastest + 1);
    // A body that is already folded up looks smaller than it is.
    const earlier =
      sureBetween(top - 30, top)
        .map(stature)
        .sort((a, b) => b - a)[2] ?? 0;
    const height = Math.max(median(before.map(stature)), 0.8 * earlier);
    const floorUnder = ({ ankles, hips }: Body): number =>
      ankles.score >= SURE ? ankles.y : hips.y + SHARE.leg * height;

    const end = Math.min(shoulders.length, fastest + SETTLED_AFTER_MS / STEP_MS);
    const settled = (series: number[]): number => median(series.slice(Math.max(fastest + 1, end - 7), end));
    const drop = settled(shoulders) - level(top);
    const reachedMs = (share: number): number => {
      const wanted = level(top) + share * drop;
      const step = shoulders.findIndex((y, at) => at > top && y >= wanted);
      return timeOf(step - (level(step) - wanted) / (level(step) - level(step - 1)));
    };
    return {
      atMs: timeOf(fastest),
      landedMs: reachedMs(0.85),
      stature: height,
      top: level(top),
      floor: median(sureBetween(fastest - 3, fastest + 2).map(floorUnder)),
      fromTiltDegrees: median(sureBetween(top - 2, top + 2).map(tiltDegrees)),
      drop: drop / height,
      hipDrop: (settled(hips) - (hips[top] ?? 0)) / height,
      seenDrop: (Math.max(...shoulders.slice(top, end).filter((_, at) => isSure(top + at))) - level(top)) / height,
      outlined: bodies.some(
        (body) => body.outlined && body.atMs > timeOf(fastest + FASTEST_STEPS) && body.atMs <= timeOf(end),
      ),
      clearOfStart: bodies.some((body) => body.clearOfStart && body.atMs > timeOf(end - 7) && body.atMs <= timeOf(end)),
      speed: (sinking[fastest] ?? 0) / FASTEST_SECONDS / height,
      hipSpeed: Math.max(...[-2, -1, 0, 1, 2].map((by) => hipsSinking[fastest + by] ?? 0)) / FASTEST_SECONDS / height,
      durationMs: reachedMs(0.85) - reachedMs(0.2),
    };
  }

  const isFastest = (sunk: number, step: number): boolean =>
    sunk > 0 &&
    sinking.slice(Math.max(0, step - LEAD_STEPS), step).every((other) => other < sunk) &&
    sinking.slice(step, step + LEAD_STEPS).every((other) => other <= sunk);
  return sinking
    .flatMap((sunk, step) => (isFastest(sunk, step) ? [measure(step)] : []))
    .filter(({ speed, drop }) => speed > 0 && drop > 0);
}

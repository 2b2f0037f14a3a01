// What the models saw of each descent in a clip, recorded once, so that thresholds can be tried without the models.
import { findDescents, SETTLED_AFTER_MS } from '../../firmware/vision/falls/descent.ts';
import { judgeDescent, STAYS_DOWN_MS } from '../../firmware/vision/falls/verdict.ts';
import { watch } from './falls-clips.ts';
import { RANGES } from './falls-ranges.ts';

/** A descent's time shifts a little as the bodies before it are forgotten. */
const SAME_DESCENT_MS = 500;

/** Follows every descent that any thresholds in range could call a fall, until its alert would be due. */
export async function recordCases(clip, view) {
  const cases = [];
  function judge(evidence) {
    const { bodies, sinceMs } = evidence;
    const nowMs = bodies.at(-1)?.atMs ?? 0;
    let waiting = false;
    for (const descent of findDescents(bodies)) {
      const { atMs, landedMs, speed, drop } = descent;
      if (atMs <= sinceMs || speed < RANGES.lyingSpeed[0]) continue;
      if (nowMs < atMs + SETTLED_AFTER_MS) waiting = true;
      else if (drop < RANGES.leastDrop[0] || cases.some((known) => isOf(known, descent, bodies))) continue;
      else if (nowMs < landedMs + STAYS_DOWN_MS) waiting = true;
      else cases.push({ descent, evidence, nowMs });
    }
    return { is: waiting ? 'descending' : 'nothing' };
  }
  await watch(clip, { view, judge });
  return cases;
}

/** Two inquiries can follow the same descent, each with bodies of its own. */
function isOf({ descent, evidence }, other, bodies) {
  return Math.abs(descent.atMs - other.atMs) < SAME_DESCENT_MS && bodies.includes(evidence.bodies.at(-1));
}

/** Close to what the watcher would do, in which a verdict also decides for how long a person is followed. */
export function alertsIn(cases, thresholds) {
  return cases
    .filter(({ descent, evidence }) => judgeDescent(descent, evidence, thresholds).is === 'fall')
    .map(({ nowMs }) => nowMs);
}

// Where a fall is decided: a descent that was sudden, ended on the floor, and was not risen from.
import { clamp } from '../geometry.ts';
import { type Body, median, SURE } from './body.ts';
import { type Descent, findDescents, SETTLED_AFTER_MS } from './descent.ts';
import { type Posture, postureOf } from './posture.ts';
import type { Thresholds } from './thresholds.ts';

export const STAYS_DOWN_MS = 5000;
/** Posture is voted on over this long. */
const VOTE_MS = 1200;
const GRAVEST_FIRST: Verdict['is'][] = ['fall', 'down', 'descending'];

export interface Evidence {
  /** One person's, in time order. They are judged as of the last. */
  bodies: readonly Body[];
  /** Descents until then have been judged already. */
  sinceMs: number;
  /** They were last seen clearly at the edge of the picture. */
  atEdge: boolean;
}

export type Verdict =
  | { is: 'nothing' }
  /** It is too soon to say how the descent ends. */
  | { is: 'descending' }
  | { is: 'down' | 'fall'; descent: Descent };

export type Judge = (evidence: Evidence) => Verdict;

export function judgeBy(thresholds: Thresholds): Judge {
  return (evidence) => {
    const verdicts = findDescents(evidence.bodies)
      .filter(({ atMs }) => atMs > evidence.sinceMs)
      .map((descent) => judgeDescent(descent, evidence, thresholds));
    return GRAVEST_FIRST.flatMap((is) => verdicts.filter((verdict) => verdict.is === is))[0] ?? { is: 'nothing' };
  };
}

export function judgeDescent(descent: Descent, evidence: Evidence, thresholds: Thresholds): Verdict {
  const { bodies } = evidence;
  const nowMs = bodies.at(-1)?.atMs ?? 0;
  if (descent.speed < thresholds.lyingSpeed) return { is: 'nothing' };
  if (nowMs < descent.atMs + SETTLED_AFTER_MS) return { is: 'descending' };
  const dueMs = descent.landedMs + STAYS_DOWN_MS;
  const settled = votersAt(bodies, descent.atMs + SETTLED_AFTER_MS);
  const fell =
    wentAllTheWay(descent, thresholds) &&
    wasSudden(descent, settled, thresholds) &&
    endedDown(descent, bodies, settled, thresholds) &&
    !hasRisen(descent, settled, votersAt(bodies, Math.min(nowMs, dueMs)), thresholds) &&
    isStillThere(descent, evidence, thresholds);
  return fell ? { is: nowMs >= dueMs ? 'fall' : 'down', descent } : { is: 'nothing' };
}

function wentAllTheWay(descent: Descent, thresholds: Thresholds): boolean {
  const { speed, drop, seenDrop, hipDrop, fromTiltDegrees, outlined, clearOfStart } = descent;
  const { leastDrop, leastSeenDrop, startDegrees, rollDegrees, controlledSpeed } = thresholds;
  // From all fours or a bed, lowering the shoulders is just lying down. Rolling out of bed takes the hips along.
  const rolledOff = fromTiltDegrees < rollDegrees && hipDrop >= leastDrop && speed >= controlledSpeed;
  if (drop < leastDrop || (fromTiltDegrees > startDegrees && !rolledOff)) return false;
  // In poor light the pose fails as soon as they blur, and only an outline is seen to go all the way down.
  return seenDrop >= leastSeenDrop / (outlined ? 2 : 1) || (clearOfStart && drop >= 2 * leastDrop);
}

function isFreeFall({ speed, hipSpeed }: Descent, { freeSpeed, freeHipSpeed }: Thresholds): boolean {
  return speed >= freeSpeed || hipSpeed >= freeHipSpeed;
}

function wasSudden(descent: Descent, settled: readonly Body[], thresholds: Thresholds): boolean {
  if (isFreeFall(descent, thresholds)) return true;
  const { speed, durationMs } = descent;
  const { sprawledSpeed, controlledSpeed, freeSpeed, foldedDropMs, sprawledDropMs } = thresholds;
  const sprawled = speed >= sprawledSpeed && mostly(['sprawled'], settled, descent, thresholds);
  // The further past a controlled speed it went, the less it has to be all one drop.
  const leeway = sprawled ? 1 : clamp((speed - controlledSpeed) / (freeSpeed - controlledSpeed), 0, 1);
  return durationMs <= foldedDropMs + leeway * (sprawledDropMs - foldedDropMs);
}

function endedDown(
  descent: Descent,
  bodies: readonly Body[],
  settled: readonly Body[],
  thresholds: Thresholds,
): boolean {
  const hard = descent.speed >= thresholds.controlledSpeed;
  const down: Posture[] = ['sprawled', 'lying'];
  if (descent.speed >= thresholds.reclinedSpeed) down.push('reclined');
  if (hard) down.push('low');
  if (!mostly(down, settled, descent, thresholds)) return false;
  // A heap on the floor, or half out of the picture, has no pose to speak of. Only a hard landing is believed then.
  const isSeenDown = (body: Body): boolean =>
    body.atMs > descent.landedMs && isSeen(body) && down.includes(postureOf(body, descent, thresholds));
  return hard || bodies.filter(isSeenDown).length >= 2;
}

/** Only a clear sight of it counts. Someone who sits up on the floor after a hard fall still needs help. */
function hasRisen(
  descent: Descent,
  settled: readonly Body[],
  latest: readonly Body[],
  thresholds: Thresholds,
): boolean {
  const clear = latest.filter(({ score }) => score >= SURE);
  const level = (bodies: readonly Body[]): number => median(bodies.map(({ shoulders }) => shoulders.y));
  if (clear.length < 2 || level(settled) - level(clear) < thresholds.leastRise * descent.stature) return false;
  const up: Posture[] = ['standing', 'raised'];
  if (descent.speed < thresholds.controlledSpeed) up.push('low');
  return mostly(up, clear, descent, thresholds);
}

/** Going downstairs, or out of the bottom of the picture, also ends without a pose, but leaves the floor as it was. */
function isStillThere(descent: Descent, { bodies, atEdge }: Evidence, thresholds: Thresholds): boolean {
  // Someone who vanished at the speed of gravity may have fallen behind furniture.
  return bodies.slice(-4).some(isSeen) || (isFreeFall(descent, thresholds) && !atEdge);
}

const isSeen = ({ score, outlined = false }: Body): boolean => score >= SURE || outlined;

/** The bodies that vote on the posture at a time. */
function votersAt(bodies: readonly Body[], atMs: number): Body[] {
  const untilMs = bodies.find((body) => body.atMs >= atMs)?.atMs ?? atMs;
  return bodies.filter((body) => body.atMs > untilMs - VOTE_MS && body.atMs <= untilMs);
}

/** Surer poses count for more. */
function mostly(postures: Posture[], voters: readonly Body[], descent: Descent, thresholds: Thresholds): boolean {
  const vote = (body: Body): number => (postures.includes(postureOf(body, descent, thresholds)) ? 1 : -1);
  return voters.reduce((sum, body) => sum + vote(body) * body.score ** 2, 0) > 0;
}

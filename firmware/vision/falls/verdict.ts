// Where a fall is decided: a descent that was sudden, ended on the floor, and was not risen from.
import { clamp } from '../geometry.ts';
import { type Body, median, SURE } from './body.ts';
import { type Descent, findDescents, SETTLED_AFTER_MS, SLOWEST_SPEED } from './descent.ts';
import { type Posture, postureOf } from './posture.ts';

export const STAYS_DOWN_MS = 5000;
/** Posture is voted on over this long. */
const VOTE_MS = 1200;

/**
 * In statures a second. People sit, crouch and kneel at up to `controlled`, about 1.2 m/s, and only gravity reaches
 * `free`. Between `least` and `free` it is the shape that tells: a fall is one drop, and getting down has stages.
 */
const SPEED = { least: 0.4, controlled: 0.7, free: 0.95 };
/** Landing on the seat and then toppling has stages too, but nobody lowers their hips this fast. */
const FREE_HIP_SPEED = 0.8;
/** The less like lying on the floor someone ends up, the harder they must have come down. */
const LANDINGS: { postures: Posture[]; speed: number }[] = [
  // A fall away from a camera that looks down shows only half of its drop, and so of its speed.
  { postures: ['sprawled', 'lying'], speed: SLOWEST_SPEED },
  { postures: ['reclined'], speed: (SPEED.least + SPEED.controlled) / 2 },
  { postures: ['low'], speed: SPEED.controlled },
];
/** The longest that one drop takes. Stretching out on the floor on purpose takes far longer than kneeling does. */
const ONE_DROP_MS = { folded: 750, sprawled: 1300 };
const LEAST_RISE = 0.12;
const LEAST_DROP = 0.25;
const LEAST_SEEN_DROP = 0.2;

export type Verdict =
  | { is: 'nothing' }
  /** It is too soon to say how the descent ends. */
  | { is: 'descending' }
  | { is: 'down' | 'fall'; descent: Descent };

/** The bodies that vote on the posture at a time. */
function votersAt(bodies: readonly Body[], atMs: number): Body[] {
  const untilMs = bodies.find((body) => body.atMs >= atMs)?.atMs ?? atMs;
  return bodies.filter((body) => body.atMs > untilMs - VOTE_MS && body.atMs <= untilMs);
}

/** Surer poses count for more. */
function mostly(postures: Posture[], voters: readonly Body[], descent: Descent): boolean {
  const votes = voters.map((body) => (postures.includes(postureOf(body, descent)) ? 1 : -1) * body.score ** 2);
  return votes.reduce((sum, vote) => sum + vote, 0) > 0;
}

export const isFreeFall = ({ speed, hipSpeed }: Descent): boolean => speed >= SPEED.free || hipSpeed >= FREE_HIP_SPEED;

function isSudden(descent: Descent, sprawled: boolean): boolean {
  const { speed, durationMs, drop, seenDrop, hipDrop, fromTiltDegrees } = descent;
  // From all fours or a bed, lowering the shoulders is just lying down. Rolling out of bed takes the hips along.
  const rolledOff = fromTiltDegrees < 120 && hipDrop >= LEAST_DROP && speed >= SPEED.controlled;
  if (fromTiltDegrees > 60 && !rolledOff) return false;
  // In poor light the pose fails as soon as they blur, and only an outline is seen to go all the way down.
  const seen =
    seenDrop >= LEAST_SEEN_DROP / (descent.outlined ? 2 : 1) || (descent.clearOfStart && drop >= 2 * LEAST_DROP);
  if (drop < LEAST_DROP || !seen) return false;
  // The further past a controlled speed it went, the less it has to be all one drop.
  const leeway =
    sprawled && speed >= SPEED.least ? 1 : clamp((speed - SPEED.controlled) / (SPEED.free - SPEED.controlled), 0, 1);
  return isFreeFall(descent) || durationMs <= ONE_DROP_MS.folded + leeway * (ONE_DROP_MS.sprawled - ONE_DROP_MS.folded);
}

/** Only a clear sight of it counts. Someone who sits up on the floor after a hard fall still needs help. */
function hasRisen(settled: readonly Body[], latest: readonly Body[], descent: Descent): boolean {
  const clear = latest.filter(({ score }) => score >= SURE);
  const level = (bodies: readonly Body[]): number => median(bodies.map(({ shoulders }) => shoulders.y));
  if (clear.length < 2 || level(settled) - level(clear) < LEAST_RISE * descent.stature) return false;
  return mostly(
    descent.speed < SPEED.controlled ? ['standing', 'raised', 'low'] : ['standing', 'raised'],
    clear,
    descent,
  );
}

function judgeDescent(bodies: readonly Body[], descent: Descent, nowMs: number): Verdict {
  const settledMs = descent.atMs + SETTLED_AFTER_MS;
  if (nowMs < settledMs) return { is: 'descending' };
  const dueMs = descent.landedMs + STAYS_DOWN_MS;
  const down = LANDINGS.flatMap(({ postures, speed }) => (descent.speed >= speed ? postures : []));
  // A heap on the floor, or half out of the picture, has no pose to speak of. Only a hard landing is believed then.
  const seenDown = bodies.filter(
    (body) =>
      body.atMs > descent.landedMs && (body.score >= SURE || body.outlined) && down.includes(postureOf(body, descent)),
  );
  if (seenDown.length < 2 && descent.speed < SPEED.controlled) return { is: 'nothing' };
  const settled = votersAt(bodies, settledMs);
  if (!isSudden(descent, mostly(['sprawled'], settled, descent)) || !mostly(down, settled, descent))
    return { is: 'nothing' };
  if (hasRisen(settled, votersAt(bodies, Math.min(nowMs, dueMs)), descent)) return { is: 'nothing' };
  return { is: nowMs >= dueMs ? 'fall' : 'down', descent };
}

const GRAVEST_FIRST: Verdict['is'][] = ['fall', 'down', 'descending'];

/** Judges one person's bodies, in time order, as of the last. */
export function judge(bodies: readonly Body[], sinceMs = -Infinity): Verdict {
  const nowMs = bodies.at(-1)?.atMs ?? 0;
  const verdicts = findDescents(bodies)
    .filter(({ atMs }) => atMs > sinceMs)
    .map((descent) => judgeDescent(bodies, descent, nowMs));
  return GRAVEST_FIRST.flatMap((is) => verdicts.filter((verdict) => verdict.is === is))[0] ?? { is: 'nothing' };
}

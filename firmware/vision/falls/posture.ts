// What one pose says about a person, given how tall they are and where the floor was under them.
import { type Body, legLength, length, SHARE, SURE, stature as statureOf, tiltDegrees, torsoLength } from './body.ts';
import type { Descent } from './descent.ts';

export type Posture =
  | 'standing'
  /** On a seat, crouching or bent over. */
  | 'raised'
  /** Kneeling, or sitting with the feet drawn up. */
  | 'low'
  /** Stretched out, but not flat: slouched on a sofa, sat on the floor, or lying at a slant to the camera. */
  | 'reclined'
  | 'lying'
  /** Lying at floor level, and stretched out from the feet rather than folded over them. */
  | 'sprawled';

/** Heights are in statures. Standing, the shoulders are at 0.8 and the hips at 0.5; on a chair, at 0.5 and 0.25. */
const LYING_SHOULDERS = 0.22;
const STANDING_SHOULDERS = 0.65;
const LOW_HIPS = 0.17;
const SQUAT = 0.08;
const ON_LEGS_HIPS = 0.33;
/** A trunk that is further than this to the side of the feet is not being carried by them. */
const BALANCED = 0.2;
const TOPPLED_DEGREES = 50;
const FLAT_DEGREES = 70;
/** Nobody holds a straight body at this angle without lying on something. */
const SLANTED_DEGREES = 35;
/** Sitting or crouching lowers the hips by more than this, and bending over by less. */
const SEATED_HIP_DROP = 0.15;

export function postureOf(body: Body, { stature, floor, hipDrop }: Descent): Posture {
  const { shoulders, hips, ankles } = body;
  const toppled = tiltDegrees(body) > TOPPLED_DEGREES;
  const feetShow = ankles.score >= SURE;
  const balanced =
    Math.abs((shoulders.x + hips.x) / 2 - ankles.x) < BALANCED * Math.min(stature, 1.25 * statureOf(body));
  if (feetShow && balanced && ankles.y - hips.y > ON_LEGS_HIPS * stature) return toppled ? 'raised' : 'standing';
  if (floor - shoulders.y < LYING_SHOULDERS * stature) return toppled && !balanced ? 'sprawled' : 'lying';
  if (!toppled && floor - shoulders.y > STANDING_SHOULDERS * stature) return 'standing';
  // Whoever falls away from a camera that looks down ends up well above their feet in the picture.
  const slanted = toppled || (isStraight(body) && tiltDegrees(body) > SLANTED_DEGREES);
  if (slanted && (feetShow ? !balanced : hipDrop > SEATED_HIP_DROP || isStretchedOut(body, stature)))
    return tiltDegrees(body) > FLAT_DEGREES ? 'lying' : 'reclined';
  if (feetShow && hipDrop < SEATED_HIP_DROP && isForeshortened(body, stature)) return 'lying';
  if (feetShow && !balanced && floor - hips.y < LOW_HIPS * stature) return 'reclined';
  if (feetShow && balanced && isSquatting(body, stature)) return 'raised';
  const ground = feetShow && !balanced ? Math.min(floor, ankles.y) : floor;
  return ground - hips.y < LOW_HIPS * stature ? 'low' : 'raised';
}

/** On the feet, with the knees up and the seat off the floor. */
function isSquatting({ hips, knees, ankles }: Body, stature: number): boolean {
  return Math.min(ankles.y - knees.y, ankles.y - hips.y) > SQUAT * stature;
}

/** Bending over keeps the knees under the hips, and so within a torso's length of the shoulders. */
function isStretchedOut({ shoulders, knees }: Body, stature: number): boolean {
  return Math.abs(shoulders.x - knees.x) > 1.2 * SHARE.torso * stature;
}

function isStraight(body: Body): boolean {
  return length(body.shoulders, body.ankles) > 0.93 * (torsoLength(body) + legLength(body));
}

/** Lying straight away from the camera. Bending shortens only the torso, and sitting only the legs. */
function isForeshortened(body: Body, stature: number): boolean {
  return isStraight(body) && legLength(body) < 0.75 * SHARE.leg * stature && torsoLength(body) < 0.5 * legLength(body);
}

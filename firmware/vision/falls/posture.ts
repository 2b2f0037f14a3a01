// What one pose says about a person, given how tall they are and where the floor was under them.
import { type Body, legLength, length, SHARE, SURE, stature as statureOf, tiltDegrees, torsoLength } from './body.ts';
import type { Descent } from './descent.ts';
import type { Thresholds } from './thresholds.ts';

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

export function postureOf(body: Body, { stature, floor, hipDrop }: Descent, thresholds: Thresholds): Posture {
  const { lyingShoulders, standingShoulders, lowHips, onLegsHips, squat, seatedHipDrop } = thresholds;
  const { shoulders, hips, knees, ankles } = body;
  const tilt = tiltDegrees(body);
  const toppled = tilt > thresholds.toppledDegrees;
  const feetShow = ankles.score >= SURE;
  const overhang = Math.abs((shoulders.x + hips.x) / 2 - ankles.x);
  const balanced = overhang < thresholds.balanced * Math.min(stature, 1.25 * statureOf(body));
  if (feetShow && balanced && ankles.y - hips.y > onLegsHips * stature) return toppled ? 'raised' : 'standing';
  if (floor - shoulders.y < lyingShoulders * stature) return toppled && !balanced ? 'sprawled' : 'lying';
  if (!toppled && floor - shoulders.y > standingShoulders * stature) return 'standing';

  // Whoever falls away from a camera that looks down ends up well above their feet in the picture.
  const [torso, legs] = [torsoLength(body), legLength(body)];
  const straight = length(shoulders, ankles) > thresholds.straightShare * (torso + legs);
  const slanted = toppled || (straight && tilt > thresholds.slantedDegrees);
  const stretchedOut = Math.abs(shoulders.x - knees.x) > thresholds.stretchedTorsos * SHARE.torso * stature;
  if (slanted && (feetShow ? !balanced : hipDrop > seatedHipDrop || stretchedOut))
    return tilt > thresholds.flatDegrees ? 'lying' : 'reclined';
  // Lying straight away from the camera. Bending shortens only the torso, and sitting only the legs.
  const foreshortened = straight && legs < thresholds.foreshortenedShare * SHARE.leg * stature && torso < 0.5 * legs;
  if (feetShow && hipDrop < seatedHipDrop && foreshortened) return 'lying';

  if (feetShow && !balanced && floor - hips.y < lowHips * stature) return 'reclined';
  if (feetShow && balanced && ankles.y - Math.max(knees.y, hips.y) > squat * stature) return 'raised';
  const ground = feetShow && !balanced ? Math.min(floor, ankles.y) : floor;
  return ground - hips.y < lowHips * stature ? 'low' : 'raised';
}

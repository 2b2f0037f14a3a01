// Ways to clear a suspicion with no pose or very few, where following the person through a rewind takes thirty or more.
import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { scaled, shareInside } from '../geometry.ts';
import type { Inference } from '../models/inference.ts';
import { bodyOf, boxAround, SURE, stature, tiltDegrees, trunkBox } from './body.ts';
import { hasJumped, hasPlunged, hasSunk, isUpright, type Suspicion } from './suspicion.ts';

/** Shoulders to ankles, as a share of the box that they had before. Standing it is three quarters. */
const STILL_TALL = 0.6;
const UPRIGHT_DEGREES = 25;
const AT_THE_SIDE = 0.03;
/** The pose model scores no more than this on an empty floor. */
const NOBODY = 0.22;

type Poses = Pick<Inference, 'pose'>;

export async function isCleared(inference: Poses, suspicion: Suspicion, frame: Frame): Promise<boolean> {
  const { track, before, box, atMs } = suspicion;
  const aspect = frame.width / frame.height;
  if (suspicion.jumped) return false;
  if (hasSunk(before.box, track.box)) {
    // A long stride, towards the camera or out of the picture, also makes a box lower and wider, but no shorter.
    const striding = track.box.height >= 0.9 * before.box.height && isUpright(track.box, aspect);
    return striding && (await standsOrLeft(inference, suspicion, frame));
  }
  if (hasSunk(before.box, box) && hasJumped(box, track.box, aspect)) return false;
  const sighted = track.misses === 0 && track.sightings.some((sighting) => sighting.atMs > atMs);
  if (sighted && !hasPlunged(before.box, track.box)) return true;
  return await standsOrLeft(inference, suspicion, frame);
}

async function standsOrLeft(inference: Poses, suspicion: Suspicion, frame: Frame): Promise<boolean> {
  if (await standsThere(inference, suspicion, frame)) return true;
  return wentOutAtTheSide(suspicion.before.box, suspicion.track.box) && !(await liesThere(inference, suspicion, frame));
}

async function standsThere(inference: Poses, { track: { box }, before }: Suspicion, frame: Frame): Promise<boolean> {
  const aspect = frame.width / frame.height;
  const body = bodyOf(await inference.pose(frame, scaled(box, 1.3)), frame.atMs, aspect);
  const isThem = shareInside(trunkBox(body, stature(body), aspect), box) > 0.6;
  const tall = body.ankles.y - body.shoulders.y > STILL_TALL * before.box.height;
  return body.score >= SURE && isThem && tall && tiltDegrees(body) < UPRIGHT_DEGREES;
}

function wentOutAtTheSide(before: Box, now: Box): boolean {
  const [right, rightBefore] = [now.x + now.width, before.x + before.width];
  return (now.x < AT_THE_SIDE && right < rightBefore) || (right > 1 - AT_THE_SIDE && now.x > before.x);
}

/** Looks on the floor by the side of the picture, for someone lying either way. */
async function liesThere(inference: Poses, { track: { box }, before }: Suspicion, frame: Frame): Promise<boolean> {
  const aspect = frame.width / frame.height;
  const { height } = before.box;
  const x = box.x < AT_THE_SIDE ? 0.35 * height : aspect - 0.35 * height;
  const floor = boxAround([{ x, y: Math.min(1, box.y + box.height) - 0.15 * height }], 0.55 * height, aspect);
  for (const lean of [Math.PI / 2, -Math.PI / 2, 0]) {
    if (bodyOf(await inference.pose(frame, floor, lean), frame.atMs, aspect).score > NOBODY) return true;
  }
  return false;
}

// A person as four points along their length. Lengths are in picture heights, so that angles are true.
import type { Box, Point } from '../../protocol/fields.ts';
import type { Keypoint, Pose } from '../models/inference.ts';

export interface Body {
  atMs: number;
  /** How sure the pose model is. An empty room scores up to about 0.2, and a person in plain view 0.5 or more. */
  score: number;
  /** The pose is weak or only a guess, but something of their size has arrived here. */
  outlined?: boolean;
  /** That outline is too far from where they began to be the gap that they left there. */
  clearOfStart?: boolean;
  shoulders: Keypoint;
  hips: Keypoint;
  knees: Keypoint;
  ankles: Keypoint;
}

/** From this score it is more likely to be a person than not. */
export const FOLLOWED = 0.27;
/** From this score a body, or one joint, is taken to be where the model says. */
export const SURE = 0.33;
/** From this score a second try would not find a better pose. */
export const GOOD = 0.45;
/** Shares of a person's standing height, from anthropometric tables. */
export const SHARE = { shouldersToAnkles: 0.78, torso: 0.33, leg: 0.47 };

export function bodyOf(pose: Pose, atMs: number, aspect: number): Body {
  const between = (a: Keypoint, b: Keypoint): Keypoint => ({
    x: (aspect * (a.x + b.x)) / 2,
    y: (a.y + b.y) / 2,
    score: (a.score + b.score) / 2,
  });
  const shoulders = between(pose.leftShoulder, pose.rightShoulder);
  const hips = between(pose.leftHip, pose.rightHip);
  const knees = between(pose.leftKnee, pose.rightKnee);
  const ankles = between(pose.leftAnkle, pose.rightAnkle);
  const score = (pose.nose.score + 2 * (shoulders.score + hips.score + knees.score + ankles.score)) / 9;
  return { atMs, score, shoulders, hips, knees, ankles };
}

export const length = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const torsoLength = ({ shoulders, hips }: Body): number => length(shoulders, hips);
export const legLength = ({ hips, knees, ankles }: Body): number => length(hips, knees) + length(knees, ankles);

/** How tall they would stand here. The torso speaks where the legs are hidden or point at the camera. */
export function stature(body: Body): number {
  return Math.max((torsoLength(body) + legLength(body)) / SHARE.shouldersToAnkles, torsoLength(body) / SHARE.torso);
}

/** The torso's angle from upright, clockwise. */
export function leanRadians({ shoulders, hips }: Body): number {
  return Math.atan2(shoulders.x - hips.x, hips.y - shoulders.y);
}

export const tiltDegrees = (body: Body): number => (Math.abs(leanRadians(body)) * 180) / Math.PI;

/** The box, in fractions of the picture, around some of a body's points. */
export function boxAround(points: readonly Point[], margin: number, aspect: number): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [right, bottom] = [Math.max(...xs) + margin, Math.max(...ys) + margin];
  return { x: left / aspect, y: top, width: (right - left) / aspect, height: bottom - top };
}

export function wholeBox(body: Body, aspect: number): Box {
  return boxAround([body.shoulders, body.hips, body.knees, body.ankles], 0.13 * stature(body), aspect);
}

export function trunkBox({ shoulders, hips }: Body, stature: number, aspect: number): Box {
  return boxAround([shoulders, hips], 0.05 * stature, aspect);
}

/** NaN for no values, which fails every comparison. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

// What the models offer to the rest of vision. Places are fractions of the whole frame, and may lie outside it.
import type { Frame } from '../../media/frame.ts';
import type { Box, Point } from '../../protocol/fields.ts';
import type { DetectedLabel } from '../../protocol/history.ts';

export const ENGINE_NAMES = ['onnx', 'tfjs'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

export interface Detection {
  label: DetectedLabel;
  /** From 0 to 1. */
  score: number;
  /** Clipped to the region that was searched and to the frame. */
  box: Box;
}

export interface DetectOptions {
  /** Weaker detections are left out. The default is 0.3. */
  minScore?: number;
}

/** The 17 COCO keypoints, in the pose model's order. */
export const JOINTS = [
  'nose',
  'leftEye',
  'rightEye',
  'leftEar',
  'rightEar',
  'leftShoulder',
  'rightShoulder',
  'leftElbow',
  'rightElbow',
  'leftWrist',
  'rightWrist',
  'leftHip',
  'rightHip',
  'leftKnee',
  'rightKnee',
  'leftAnkle',
  'rightAnkle',
] as const;
export type Joint = (typeof JOINTS)[number];

export interface Keypoint extends Point {
  score: number;
}

/** Every joint has a place, even where there is no person: the scores tell. */
export type Pose = Record<Joint, Keypoint>;

/** Each call has read the frame by the time it returns its promise, so the frame's memory may be reused at once. */
export interface Inference {
  /** Best first. The region is stretched to a square, so one that is about square in pixels does best. */
  detect(frame: Frame, region: Box, options?: DetectOptions): Promise<Detection[]>;
  /**
   * The pose of the person nearest the middle of the square around `region`.
   * `leanRadians` is how far clockwise from upright they are expected to be; the crop is turned to undo it.
   */
  pose(frame: Frame, region: Box, leanRadians?: number): Promise<Pose>;
  /** What the region looks like, as a vector of length 1: the dot product of two is their likeness. */
  features(frame: Frame, region: Box): Promise<Float32Array>;
  close(): Promise<void>;
}

import { z } from 'zod';
import { Box, Id, Name, Point, Polygon } from './fields.ts';
import { type Camera, DETECTED_LABELS } from './history.ts';

const Source = z.string().trim().min(1).max(2000);

/** The owner's word on something that the detector finds in one place: it is nothing, or it is `real`. */
export const Correction = z.object({
  id: Id,
  atMs: z.number(),
  label: z.enum(DETECTED_LABELS),
  box: Box,
  real: z.boolean(),
  /** The box's brightness in a coarse grid, as base64. It tells the thing from whoever stands in front of it. */
  pattern: z.string().max(400).optional(),
});
export type Correction = z.output<typeof Correction>;

/** How a camera is watched. It can hold a password, so it never leaves the station as it is. */
export const CameraSetup = z.object({
  /** An rtsp:// or http:// address, /dev/videoN, libcamera:, a video file, or mqtt:<id> for a camera that pushes. */
  source: Source,
  /** A smaller stream of the same view. If there is one it is analysed, and `source` serves only for clips. */
  subSource: Source.optional(),
  transport: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['tcp', 'udp']))
    .default('tcp'),
  /** Blanked before anything is detected, stored or shown. */
  masks: z.array(Polygon).max(32).default([]),
  /** If there are any, only subjects that stand in one are recorded. */
  zones: z
    .array(z.object({ name: Name, outline: Polygon }))
    .max(32)
    .default([]),
  /** Looking from `from` to `to` in the picture, indoors is on the right. Without it a door camera uses a default. */
  doorLine: z.object({ from: Point, to: Point }).optional(),
  /** Swaps in and out. */
  flipDoor: z.boolean().default(false),
  /** A battery camera that sleeps by design: its silence is a gap, but raises no alert. */
  sleeps: z.boolean().default(false),
  corrections: z.array(Correction).default([]),
});
export type CameraSetup = z.output<typeof CameraSetup>;

export type WatchedCamera = Camera & CameraSetup;

export const CameraHealth = z.object({
  state: z.enum(['starting', 'watching', 'asleep', 'down']),
  sinceMs: z.number(),
  /** Why it is down, and what to do. */
  reason: z.string().optional(),
});
export type CameraHealth = z.output<typeof CameraHealth>;

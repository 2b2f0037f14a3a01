// What a station remembers. Times are milliseconds since the Unix epoch, and a span includes its start but not its end.
import { z } from 'zod';
import { Box, Id, Name } from './fields.ts';

export interface Span {
  fromMs: number;
  toMs: number;
}

export const Station = z.object({ id: z.string(), name: z.string(), timezone: z.string() });
export type Station = z.output<typeof Station>;

export const Camera = z.object({ id: Id, name: Name, room: z.string(), outdoor: z.boolean(), door: z.boolean() });
export type Camera = z.output<typeof Camera>;

/** The detector classes that become moments. `thing` and `scene` are the other labels. */
export const DETECTED_LABELS = ['person', 'dog', 'cat', 'car', 'truck', 'bus', 'motorcycle', 'bicycle'] as const;
export type DetectedLabel = (typeof DETECTED_LABELS)[number];

export const Direction = z.enum(['in', 'out']);
export type Direction = z.output<typeof Direction>;

/** One subject's stay on one camera. */
export const Moment = z.object({
  id: Id,
  camera: Id,
  label: z.string(),
  /** The owner's word for it. A `thing` without one is something small that was put down. */
  name: z.string().optional(),
  fromMs: z.number(),
  toMs: z.number(),
  direction: Direction.optional(),
  /** `open` is still in view. `lost` was in view when the camera went blind, so nobody saw it leave. */
  state: z.enum(['open', 'ended', 'lost']),
  /** Where the subject is in the moment's picture. */
  box: Box.optional(),
  /** A vision-language model's words for the picture. */
  description: z.string().optional(),
  hasPicture: z.boolean().optional(),
  hasClip: z.boolean().optional(),
});
export type Moment = z.output<typeof Moment>;

/** Since when a thing, a scene or a pet's name can be recognised, and on which cameras. */
export interface Taught {
  name: string;
  label: string;
  cameras: string[];
  sinceMs: number;
}

export const AlertKind = z.enum(['fall', 'door', 'alert', 'camera_quiet', 'station_offline', 'recovered']);
export type AlertKind = z.output<typeof AlertKind>;

export const Alert = z.object({
  id: Id,
  /** Absent when the alert is about the whole station. */
  camera: Id.optional(),
  kind: AlertKind,
  atMs: z.number(),
  headline: z.string(),
  detail: z.string().optional(),
  moment: Id.optional(),
  /** The connection whose standing request this is. No other connection gets the alert. */
  connection: Id.optional(),
  acknowledgedMs: z.number().optional(),
  /** For a fall: when the person was seen to get up. */
  resolvedMs: z.number().optional(),
});
export type Alert = z.output<typeof Alert>;

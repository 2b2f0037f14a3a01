// What a station says back. Times are RFC 3339, and cameras go by their names.
import { z } from 'zod';
import { Bytes } from './fields.ts';
import { Direction } from './history.ts';

/** About evidence, not about yes or no: "Hasn't the dog been out?" is `seen` if it has. */
export const Verdict = z.enum(['seen', 'not_seen', 'unknown', 'unclear', 'refused', 'done']);
export type Verdict = z.output<typeof Verdict>;

const Period = z.object({ from: z.string(), to: z.string() });

export const AnswerMoment = Period.extend({
  id: z.string(),
  camera: z.string(),
  label: z.string(),
  name: z.string().optional(),
  direction: Direction.optional(),
  /** `open` is still in view. `lost` was in view when the camera went blind. */
  state: z.enum(['open', 'ended', 'lost']),
  /** A vision-language model's words for the picture. */
  model_description: z.string().optional(),
  picture_available: z.boolean(),
  clip_available: z.boolean(),
  link: z.string(),
});
export type AnswerMoment = z.output<typeof AnswerMoment>;

/** A standing request. */
export const Watch = z.object({
  id: z.string(),
  /** The words that made it. */
  request: z.string(),
  /** What the station took them to mean. */
  understood: z.string(),
  /** The name of the connection that made it. Absent for the owner's. */
  connection: z.string().optional(),
  created: z.string(),
  ends: z.string().optional(),
  last_fired: z.string().optional(),
  /** Set on an owner's request that a connection stopped, for as long as the owner can undo that. */
  stopped_by: z.string().optional(),
});
export type Watch = z.output<typeof Watch>;

export const Answer = z.object({
  /** The whole answer in words, with its links. */
  text: z.string(),
  verdict: Verdict,
  /** Answers "how many". From `findMoments`, only on the first page. */
  count: z.number().optional(),
  /** Answers "when". */
  at: z.string().optional(),
  /** Answers "where". */
  camera: z.string().optional(),
  /** Answers "how long". */
  duration_s: z.number().optional(),
  /** A breakdown by hour, day or camera, or the sides of a comparison. */
  groups: z.array(Period.extend({ name: z.string(), count: z.number(), complete: z.boolean() })).optional(),
  searched: Period,
  gaps: z.array(Period.extend({ camera: z.string() })),
  moments: z.array(AnswerMoment),
  /** From `findMoments`, when there are more moments: the `cursor` of the next page. */
  next_cursor: z.string().optional(),
  /** The standing requests that were started, stopped or listed. */
  watches: z.array(Watch).optional(),
  /** Only at `see` and for the owner: one for each of the latest four moments. */
  pictures: z.array(z.object({ moment: z.string(), camera: z.string(), at: z.string(), jpeg: Bytes })).optional(),
});
export type Answer = z.output<typeof Answer>;

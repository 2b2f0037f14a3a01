import { z } from 'zod';
import { Bytes, Id, Nothing, Time } from './fields.ts';
import { Moment } from './history.ts';
import { request } from './request.ts';
import { CameraReference } from './requests-cameras.ts';

/** Picks one moment, by its id or by its time. */
export const MomentAt = z
  .object({
    moment: Id.optional().describe('The id of a moment from an earlier answer.'),
    at: Time.optional().describe('Instead of the id: a time during the moment, in RFC 3339.'),
    camera: CameraReference.optional().describe('With "at": the camera\'s name.'),
  })
  .refine((pick) => pick.moment !== undefined || pick.at !== undefined, 'give "moment" or "at"');
export type MomentAt = z.output<typeof MomentAt>;

export const Picture = z.object({ moment: Id, camera: z.string(), at: z.string(), jpeg: Bytes });
export type Picture = z.output<typeof Picture>;

export const Retention = z.object({
  wordsDays: z.number().int().min(1).max(36_500).default(365),
  filesDays: z.number().int().min(1).max(36_500).default(30),
});
export type Retention = z.output<typeof Retention>;

const Period = { fromMs: z.number(), toMs: z.number() };

export const historyRequests = {
  getPicture: request({
    level: 'see',
    tool: {
      name: 'get_picture',
      title: 'Get a picture of a moment',
      description:
        'Fetches the picture of a moment that "ask" or "find_moments" already returned to this connection. ' +
        "It is never a live picture: ask first, then pass the moment's id or time.",
      effect: 'reads',
    },
    input: MomentAt,
    output: Picture,
  }),
  /** The cloud calls this for `get_clip`, and again each time the link that it handed out is opened. */
  getClip: request({
    level: 'see',
    tool: {
      name: 'get_clip',
      title: 'Get a link to a clip',
      description:
        'Returns a link to a clip, at most 20 seconds long, of a moment that "ask" or "find_moments" already returned. ' +
        'Use it only when the owner asks for a clip. The link expires in 15 minutes.',
      effect: 'reads',
    },
    input: MomentAt.safeExtend({ range: z.object({ start: z.int().min(0), bytes: z.int().min(0) }).optional() }),
    /** `mp4` is the part that `range` asks for, and `size` is that of the whole. */
    output: z.object({ moment: Id, camera: z.string(), at: z.string(), mp4: Bytes, size: z.number() }),
  }),
  /** The latest `limit` moments of a period, and its coverage. */
  timeline: request({
    level: 'owner',
    input: z.object({
      ...Period,
      camera: CameraReference.optional(),
      limit: z.number().int().min(0).max(5000).default(1000),
    }),
    output: z.object({
      moments: z.array(Moment),
      more: z.boolean(),
      coverage: z.array(z.object({ camera: Id, ...Period })),
    }),
  }),
  /** A moment's picture, small enough for a list. */
  getThumbnail: request({ level: 'owner', input: z.object({ moment: Id }), output: z.object({ jpeg: Bytes }) }),
  /** One piece of the history in JSON Lines. Pass `next` as `cursor`, within a minute, until there is none. */
  getExport: request({
    level: 'owner',
    input: z.object({ cursor: Id.optional() }),
    output: z.object({ lines: z.string(), next: Id.optional() }),
  }),
  /** Deleted time becomes a gap, so that no answer claims that nothing happened in it. */
  deleteHistory: request({
    level: 'owner',
    input: z
      .object({ moment: Id, camera: CameraReference, ...Period, filesOnly: z.boolean() })
      .partial()
      .refine(
        ({ filesOnly, ...what }) => Object.values(what).some((v) => v !== undefined),
        'name a moment, a camera or a period',
      ),
    output: z.object({ moments: z.number() }),
  }),
  describeStorage: request({
    level: 'owner',
    input: Nothing,
    output: z.object({ retention: Retention, freeBytes: z.number(), totalBytes: z.number(), fileBytes: z.number() }),
  }),
  changeRetention: request({ level: 'owner', input: Retention, output: Retention }),
};

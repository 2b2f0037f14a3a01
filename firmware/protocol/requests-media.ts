import { z } from 'zod';
import { Bytes } from './fields.ts';
import { request } from './request.ts';
import { CameraReference } from './requests-cameras.ts';

/** The picture is no wider than this. */
const Width = z.int().min(64).max(1920);

/** What a camera shows, with its privacy masks blank. It is `live` only if it is the present, from a working camera. */
export const CameraPicture = z.object({ jpeg: Bytes, atMs: z.number(), live: z.boolean() });
export type CameraPicture = z.output<typeof CameraPicture>;

export const mediaRequests = {
  /**
   * Live view: ask again and again, each time with the last `atMs` as `afterMs`. It waits up to five seconds for a newer
   * picture, and fails as `unavailable`, with the reason, rather than give an old one.
   */
  getLiveFrame: request({
    level: 'owner',
    input: z.object({ camera: CameraReference, afterMs: z.number().default(0), width: Width.default(960) }),
    output: CameraPicture,
  }),
  /** The latest picture, however old, for a thumbnail or to draw on. */
  getSnapshot: request({
    level: 'owner',
    input: z.object({ camera: CameraReference, width: Width.default(1280) }),
    output: CameraPicture,
  }),
};

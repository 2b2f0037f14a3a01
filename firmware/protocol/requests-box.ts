import { z } from 'zod';
import { Bytes, Nothing } from './fields.ts';
import { LIMITS } from './limits.ts';
import { request } from './request.ts';

/** Where releases are published: the address of the folder that `watchful image` filled. */
export const ChannelAddress = z
  .string()
  .trim()
  .max(500)
  .check(z.url({ protocol: /^https?$/, error: 'is not an address, such as https://example.org/watchful/' }));

export const UpdateChannel = z.object({
  address: ChannelAddress.optional(),
  /** Whether a newer release is installed without asking. */
  automatic: z.boolean().default(false),
});
export type UpdateChannel = z.output<typeof UpdateChannel>;

export const UpdateStatus = z.object({
  /** `installed` waits for a restart. `trial` is the new version running, before it has shown itself healthy. */
  state: z.enum(['idle', 'downloading', 'installing', 'installed', 'trial', 'failed', 'rolled_back']),
  /** A sentence for the owner. */
  text: z.string(),
  percent: z.number().optional(),
});
export type UpdateStatus = z.output<typeof UpdateStatus>;

/** A disk other than the one that the system is on. */
export const Disk = z.object({ id: z.string(), model: z.string(), bytes: z.number(), holdsClips: z.boolean() });
export type Disk = z.output<typeof Disk>;

export const BoxStatus = z.object({
  board: z.string(),
  version: z.string(),
  slot: z.enum(['A', 'B']),
  channel: UpdateChannel,
  /** The newer version that the channel offered at the last check. */
  available: z.string().optional(),
  update: UpdateStatus,
  disks: z.array(Disk),
});
export type BoxStatus = z.output<typeof BoxStatus>;

/** On a machine that is not a flashed box, `describeBox` has no `box` and the others are refused. */
export const boxRequests = {
  describeBox: request({ level: 'owner', input: Nothing, output: z.object({ box: BoxStatus.optional() }) }),
  setUpdateChannel: request({ level: 'owner', input: UpdateChannel, output: Nothing }),
  checkForUpdate: request({ level: 'owner', input: Nothing, output: z.object({ available: z.string().optional() }) }),
  /** One piece of a `.raucb` file. Pieces come in order, and `offset` 0 starts afresh. */
  uploadUpdate: request({
    level: 'owner',
    input: z.object({
      offset: z.number().int().min(0),
      totalBytes: z.number().int().min(1).max(LIMITS.updateBytes, 'is over 1 GiB, so it is not an update'),
      bytes: Bytes.refine(({ length }) => length <= LIMITS.updatePieceBytes, 'is over 4 MiB'),
    }),
    output: Nothing,
  }),
  /** Returns once the work has begun. `describeBox` follows it. */
  installUpdate: request({
    level: 'owner',
    input: z.object({ from: z.enum(['upload', 'channel']), restart: z.boolean().default(true) }),
    output: Nothing,
  }),
  restartBox: request({ level: 'owner', input: Nothing, output: Nothing }),
  /** Erases the disk, moves pictures and clips to it, and restarts the hub. Without `disk`, new ones go to the card. */
  useClipsDisk: request({
    level: 'owner',
    input: z.object({ disk: z.string().trim().min(1).max(200).optional() }),
    output: Nothing,
  }),
};

// After the handshake, each WebSocket message is one packed frame.
import { z } from 'zod';
import { Bytes } from './fields.ts';
import { Outcome } from './link-calls.ts';

const KiB = 1024;
const MiB = 1024 * KiB;

/** A longer frame travels in parts of this size. */
export const PART_BYTES = 16 * KiB;
/** The longest WebSocket message: a part, and its wrapping. */
export const WIRE_BYTES = PART_BYTES + 128;
/** The most that one side may have on its way in parts. It holds a 20 s clip of a 4K camera. */
export const TRANSFER_BYTES = 64 * MiB;

const Serial = z.number().int().nonnegative();

export const Frame = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: Serial, name: z.string().max(64), input: z.unknown().optional() }),
  z.object({ type: z.literal('reply'), id: Serial, outcome: Outcome }),
  z.object({ type: z.literal('part'), transfer: Serial, last: z.boolean(), bytes: Bytes }),
  /** One part has arrived, so another may be sent. */
  z.object({ type: z.literal('got') }),
]);
export type Frame = z.output<typeof Frame>;

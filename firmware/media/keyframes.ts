// An idle camera needs a decoder for a hundredth of the time, so cameras of the same format take turns at one.
import { LRUCache } from 'lru-cache';
import type { Polygon } from '../protocol/fields.ts';
import { Decoder } from './decoder.ts';
import type { Frame, Packet } from './frame.ts';
import { applyMasks } from './masks.ts';

const decoders = new LRUCache<string, { decoder: Decoder; turn: Promise<unknown> }>({
  max: 16,
  ttl: 15_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  memoMethod: () => ({ decoder: new Decoder({ masks: [] }), turn: Promise.resolve() }),
  dispose: ({ decoder, turn }) => void turn.then(() => decoder.close()),
});

/** Decodes one keyframe alone. Undefined if it is broken. */
export async function decodeKeyframe(packet: Packet, masks: readonly Polygon[]): Promise<Frame | undefined> {
  const shared = decoders.memo(packet.format.caps);
  const decoding = shared.turn.then(() => shared.decoder.keyframe(packet));
  shared.turn = decoding.then(
    () => {},
    () => {},
  );
  const frame = await decoding;
  if (frame) applyMasks(frame, masks);
  return frame;
}

import type { Polygon } from '../protocol/fields.ts';
import { Decoder, type Wanted } from './decoder.ts';
import type { Frame, Packet } from './frame.ts';
import { decodeKeyframe } from './keyframes.ts';
import { GopRing } from './ring.ts';

export interface RingPlayback {
  /** Decodes what has arrived since the last call. With `toTheEnd`, also the pictures held back for reordering. */
  frames(wanted: Wanted, toTheEnd?: boolean): AsyncGenerator<Frame>;
  close(): void;
}

/** One stream's recent packets, and the decoders that turn them into masked frames on demand. */
export class BufferedFootage {
  readonly ring = new GopRing();
  readonly #masks: readonly Polygon[];
  readonly #players = new Set<Decoder>();
  #closed = false;

  constructor(masks: readonly Polygon[]) {
    this.#masks = masks;
  }

  async keyframe(packet: Packet): Promise<Frame | undefined> {
    return this.#closed ? undefined : await decodeKeyframe(packet, this.#masks);
  }

  /** Starts at the last keyframe at or before `fromMs`, or at the oldest that is left. */
  play(fromMs: number): RingPlayback {
    const decoder = new Decoder({ masks: this.#masks, hardware: true });
    this.#players.add(decoder);
    // Taken now, because the ring moves on while the caller waits for its turn.
    let waiting = this.ring.since(fromMs);
    let next = this.ring.end;
    const { ring } = this;
    const isOpen = (): boolean => !this.#closed && this.#players.has(decoder);

    function* arrived(): Generator<Packet> {
      waiting = waiting.concat(ring.from(next));
      next = ring.end;
      while (isOpen() && waiting.length > 0) yield waiting.shift() as Packet;
    }

    return {
      async *frames(wanted, toTheEnd = false) {
        yield* decoder.decode(arrived(), wanted);
        if (toTheEnd) yield* decoder.finish(wanted);
      },
      close: () => {
        this.#players.delete(decoder);
        void decoder.close();
      },
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#players].map((decoder) => decoder.close()));
  }
}

import type { Polygon } from '../protocol/fields.ts';
import { Decoder, type Wanted } from './decoder.ts';
import type { Frame, Packet } from './frame.ts';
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
  readonly #onFrame: ((frame: Frame) => void) | undefined;
  readonly #keyframes: Decoder;
  #keyframeTurn: Promise<unknown> = Promise.resolve();
  readonly #players = new Set<Decoder>();
  #closed = false;

  /** `onFrame` sees every frame that is decoded for anyone. */
  constructor(masks: readonly Polygon[], onFrame?: (frame: Frame) => void) {
    this.#masks = masks;
    this.#onFrame = onFrame;
    this.#keyframes = new Decoder({ masks });
  }

  async keyframe(packet: Packet): Promise<Frame | undefined> {
    const decoding = this.#keyframeTurn.then(() => (this.#closed ? undefined : this.#keyframes.keyframe(packet)));
    this.#keyframeTurn = decoding.then(
      () => {},
      () => {},
    );
    const frame = await decoding;
    if (frame) this.#onFrame?.(frame);
    return frame;
  }

  /** Starts at the last keyframe at or before `fromMs`, or at the oldest that is left. */
  play(fromMs: number): RingPlayback {
    const decoder = new Decoder({ masks: this.#masks, hardware: true });
    this.#players.add(decoder);
    // Taken now, because the ring moves on while the caller waits for its turn.
    let waiting = this.ring.since(fromMs);
    let next = this.ring.end;
    const { ring } = this;
    const onFrame = this.#onFrame;
    const isOpen = (): boolean => !this.#closed && this.#players.has(decoder);

    function* arrived(): Generator<Packet> {
      waiting = waiting.concat(ring.from(next));
      next = ring.end;
      while (isOpen() && waiting.length > 0) yield waiting.shift() as Packet;
    }

    return {
      async *frames(wanted, toTheEnd = false) {
        for (const frames of [decoder.decode(arrived(), wanted), ...(toTheEnd ? [decoder.finish(wanted)] : [])]) {
          for await (const frame of frames) {
            onFrame?.(frame);
            yield frame;
          }
        }
      },
      close: () => {
        this.#players.delete(decoder);
        void decoder.close();
      },
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#keyframeTurn;
    await Promise.all([this.#keyframes, ...this.#players].map((decoder) => decoder.close()));
  }
}

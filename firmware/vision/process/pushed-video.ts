import { ANNEX_B_H264, type Packet } from '../../media/frame.ts';
import { ArrivalClock } from '../../media/sources/arrival-clock.ts';
import { SourceError } from '../../media/sources/source.ts';
import { stillPacket } from '../../media/still.ts';
import type { CameraSetup } from '../../protocol/camera-setup.ts';
import type { Pushed } from '../../protocol/observations.ts';

const SILENT_AFTER_MS = 12_000;

interface Parts {
  clock(): number;
  packet(packet: Packet): void;
  held(still: Packet): Promise<void>;
  lost(cause: unknown, asleep: boolean): Promise<void>;
}

export function isPushed({ source }: Pick<CameraSetup, 'source'>): boolean {
  return source.startsWith('mqtt:');
}

/** Makes a stream of what a camera pushes, and notices when it stops. */
export class PushedVideo {
  readonly #parts: Parts;
  readonly #silence: NodeJS.Timeout;
  #asleep = false;
  #arrivals = new ArrivalClock();
  #streaming = false;
  /** Why the pictures since it last fell silent were useless. */
  #fault: unknown;
  #ending: Promise<void> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#silence = setTimeout(() => this.#lose(this.#fault ?? new SourceError('silent')), SILENT_AFTER_MS);
  }

  /** Resolves once it has been dealt with, which bounds how much the hub sends ahead. */
  push(pushed: Exclude<Pushed, { type: 'motion' }>, arrivedMs: number): Promise<void> | undefined {
    if (pushed.type === 'presence') {
      this.#asleep = pushed.state === 'asleep';
      if (pushed.state === 'online') this.#silence.refresh();
      else this.#lose(this.#fault ?? new SourceError('offline'));
      return undefined;
    }
    const heldMs = pushed.type === 'still' ? pushed.atMs : undefined;
    const timing = pushed.type === 'h264' ? pushed : { keyframe: true };
    const packet = this.#packet(pushed, heldMs ?? this.#arrivals.stamp(timing, arrivedMs));
    if (!packet) return undefined;
    if (heldMs !== undefined) return this.#parts.held(packet);
    [this.#fault, this.#streaming] = [undefined, true];
    this.#silence.refresh();
    // A camera that has just woken may send its one picture while its last viewing is still being ended.
    return this.#ending.then(() => this.#parts.packet(packet));
  }

  close(): void {
    clearTimeout(this.#silence);
  }

  #lose(cause: unknown): void {
    const asleep = this.#asleep;
    this.#streaming = false;
    this.#arrivals = new ArrivalClock();
    this.#ending = this.#ending.then(() => this.#parts.lost(cause, asleep));
  }

  #packet(pushed: Extract<Pushed, { type: 'still' | 'h264' }>, atMs: number): Packet | undefined {
    if (pushed.type === 'h264') return { atMs, data: pushed.data, keyframe: pushed.keyframe, format: ANNEX_B_H264 };
    try {
      return stillPacket(pushed.image, atMs);
    } catch (error) {
      // Among good pictures a bad one costs only itself.
      if (this.#streaming) return undefined;
      this.#fault = error;
      this.#lose(error);
      return undefined;
    }
  }
}

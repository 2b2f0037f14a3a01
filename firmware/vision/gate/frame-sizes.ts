import type { Packet } from '../../media/frame.ts';

/** Sizes are summed over this many packets, which evens out B-frames. */
const PACKETS_IN_SLOT = 4;
const JUMP_FACTOR = 1.3;
/** As shares of the keyframe's size: a rise too small to mean anything, and the largest usual packet that cannot hide a person. */
const LEAST_JUMP = 0.002;
const TELLING_BELOW = 0.01;
const MAX_SLOTS = 2000;

/**
 * What the sizes of a stream's packets say about motion, without decoding them.
 * An encoder spends most just after a keyframe, so each slot of a GOP is compared with the same slot of quiet GOPs.
 */
export class FrameSizes {
  #usual: number[] = [];
  #slots: number[] = [];
  #packets = 0;
  #keyframeBytes = 0;
  #telling = false;

  /**
   * Whether a person would show. They do not where the encoder spends its bytes whether or not anything moves,
   * as at a constant rate, nor further into a GOP than any quiet one has reached.
   */
  get telling(): boolean {
    return this.#telling && this.#slots.length <= this.#usual.length + 1;
  }

  /** Returns whether the size has jumped. */
  add({ keyframe, data }: Packet): boolean {
    if (keyframe) {
      [this.#slots, this.#packets, this.#keyframeBytes] = [[], 0, data.length];
      return false;
    }
    const slot = Math.min(MAX_SLOTS, Math.floor(this.#packets++ / PACKETS_IN_SLOT));
    const bytes = (this.#slots[slot] ?? 0) + data.length;
    this.#slots[slot] = bytes;
    const usual = Math.max(0, ...this.#usual.slice(Math.min(slot, this.#usual.length - 1), slot + 2));
    return this.#usual.length > 0 && bytes > JUMP_FACTOR * usual + LEAST_JUMP * this.#keyframeBytes;
  }

  /** The slots of the GOP so far, to be handed to `learn` once that GOP is known to have been quiet. */
  get gop(): readonly number[] {
    return this.#slots;
  }

  learn(quiet: readonly number[]): void {
    for (const [slot, bytes] of quiet.entries()) {
      this.#usual[slot] = Math.max(bytes, 0.8 * (this.#usual[slot] ?? 0) + 0.2 * bytes);
    }
    const median = this.#usual.toSorted((a, b) => a - b)[this.#usual.length >> 1] ?? Infinity;
    this.#telling = median / PACKETS_IN_SLOT < TELLING_BELOW * this.#keyframeBytes;
  }
}

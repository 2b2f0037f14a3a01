import type { Frame, Packet } from '../../media/frame.ts';
import type { Footage, Playback } from '../footage.ts';
import { Burst, LONE_AFTER_MS } from './burst.ts';
import { Gate } from './gate.ts';

export const LOOK_EVERY_MS = 200;
/** Frame times are uneven, so one that comes this early still counts as due. */
const SLACK_MS = 40;
/** What happens just before a hint is part of what caused it. */
const BEFORE_HINT_MS = 600;
/** A live camera that falls this far behind halves its rates; further, it gives up all but keyframes for a while. */
const BEHIND_MS = { hurry: 1000, skip: 5000 };
const RECOVER_MS = 10_000;
const UNDECODABLE_AFTER_MS = 30_000;

/** Carries out the gate's decisions: yields the frames that are to be analysed, in order, and decodes little else. */
export class FramePicker {
  readonly gate = new Gate();
  readonly #burst = new Burst();
  readonly #footage: Footage;
  readonly #differs: (frame: Frame) => boolean;
  #playback: Playback | undefined;
  /** The latest keyframe, until it has been dealt with. */
  #keyframe: Packet | undefined;
  /** Every packet so far was a keyframe, as with stills and MJPEG. */
  #stills = true;
  #lookedMs = -Infinity;
  #playFromMs = -Infinity;
  #decodedMs: number | undefined;
  /** What arrives during a slow look has not been tried yet, and so has not failed. */
  #triedMs = -Infinity;
  #hurriedUntilMs = -Infinity;
  #skippingUntilMs = -Infinity;
  #held: Frame | undefined;
  /** No other frame will follow the current one soon. */
  lone = false;
  /** Since when the packets' sizes have shown, without a break, that nothing moved up to the current frame. */
  vouchedSinceMs = Infinity;

  /** `differs` tells whether a keyframe shows any change since the last frame that was analysed. */
  constructor(footage: Footage, differs: (frame: Frame) => boolean) {
    this.#footage = footage;
    this.#differs = differs;
  }

  get hurried(): boolean {
    return this.gate.newestMs < this.#hurriedUntilMs;
  }

  /** A file has ended, and its last frame is being shown again. */
  get holding(): boolean {
    return this.#held !== undefined;
  }

  /** Stills are waiting that must be looked at even if the camera has gone back to sleep. */
  get owesStills(): boolean {
    return this.#burst.waiting.length > 0;
  }

  get undecodable(): boolean {
    return this.#triedMs - (this.#decodedMs ?? Infinity) > UNDECODABLE_AFTER_MS && !this.#sizesVouch;
  }

  /** How far the sizes alone have kept watch since the last frame. */
  get quietUntilMs(): number {
    return this.#sizesVouch ? this.gate.newestMs - BEFORE_HINT_MS : -Infinity;
  }

  get #sizesVouch(): boolean {
    return !this.#stills && this.gate.sizesTell && !this.gate.isAwakeAfter(this.#lookedMs);
  }

  add(packet: Packet): void {
    this.gate.add(packet);
    this.#decodedMs ??= packet.atMs;
    if (this.#burst.add(packet)) return;
    if (packet.keyframe) this.#keyframe = packet;
    else this.#stills = false;
  }

  /** The frames that are due among the packets so far. */
  async *frames(): AsyncGenerator<Frame> {
    const { gate } = this;
    for (let still = this.#burst.waiting.shift(); still; still = this.#burst.waiting.shift()) {
      const frame = still.atMs > this.#lookedMs && (await this.#footage.keyframe(still));
      if (frame) yield this.#take(frame, { lone: true });
    }
    const keyframe = this.#keyframe;
    const arrivedMs = gate.newestMs;
    this.#triedMs = arrivedMs;
    const skipping = arrivedMs < this.#skippingUntilMs;
    const awake = gate.isAwakeAfter(this.#lookedMs);
    this.#keyframe = undefined;
    if (this.#stills || skipping) {
      const due = keyframe && (awake ? this.#isDue(keyframe.atMs) : gate.isCheckDue(keyframe.atMs, this.#lookedMs));
      const frame = due && (await this.#footage.keyframe(keyframe));
      // The first keyframe of a video is followed by more at once.
      const first = this.#lookedMs === -Infinity && keyframe?.format.codec.startsWith('h26');
      if (frame && keyframe.atMs > this.#lookedMs) {
        yield this.#take(frame, { lone: !first && frame.atMs - this.#lookedMs > LONE_AFTER_MS });
      }
    } else if (awake || gate.mustDecodeAll) {
      const quietMs = this.#playback || !gate.sizesTell ? -Infinity : gate.wokenMs - BEFORE_HINT_MS;
      yield* this.#play(Math.max(this.#lookedMs, quietMs), arrivedMs);
    } else if (keyframe) {
      // A decoder is kept to the end of its GOP, so that waking again in it decodes nothing twice.
      this.close();
      if (gate.isCheckDue(keyframe.atMs, this.#lookedMs)) yield* this.#check(keyframe, arrivedMs);
    }
    this.#noteDelay(arrivedMs);
  }

  /** The end of a file: every frame that is due, the very last, and then that one again for `holdMs`. */
  async *rest(holdMs: number): AsyncGenerator<Frame> {
    const lastMs = this.gate.newestMs;
    let last: Frame | undefined;
    this.#playback ??= this.#footage.play(Math.min(this.#lookedMs + 1, lastMs));
    for await (const frame of this.#playback.frames((atMs) => atMs >= lastMs || this.#isDue(atMs), true)) {
      last = frame;
      if (frame.atMs > this.#lookedMs) yield this.#take(frame);
    }
    this.close();
    if (holdMs === 0) return;
    if (!last) [last] = await Array.fromAsync(this.#decode(lastMs, (atMs) => atMs >= lastMs));
    if (!last) return;
    this.#held = last;
    for (let heldMs = 0; heldMs < holdMs; ) {
      heldMs = Math.min(holdMs, heldMs + (this.gate.isAwakeAfter(this.#lookedMs) ? 1 : 5) * LOOK_EVERY_MS);
      yield this.#take({ ...last, atMs: lastMs + heldMs });
    }
  }

  /** Decodes again, from `fromMs` up to the `current` frame. */
  async *rewind(fromMs: number, everyMs: number, current: Frame): AsyncGenerator<Frame> {
    let dueMs = fromMs;
    const wanted = (atMs: number): boolean => {
      if (atMs < dueMs - SLACK_MS) return false;
      dueMs = Math.max(dueMs + everyMs, atMs + everyMs / 2);
      return true;
    };
    if (fromMs <= (this.#held?.atMs ?? Infinity)) {
      for await (const frame of this.#decode(fromMs, wanted)) {
        if (frame.atMs >= current.atMs) break;
        yield frame;
      }
    }
    for (; this.#held && dueMs < current.atMs; dueMs += everyMs) yield { ...this.#held, atMs: dueMs };
    yield current;
  }

  close(): void {
    this.#playback?.close();
    this.#playback = undefined;
  }

  async *#decode(fromMs: number, wanted: (atMs: number) => boolean): AsyncGenerator<Frame> {
    const playback = this.#footage.play(fromMs);
    try {
      yield* playback.frames(wanted, true);
    } finally {
      playback.close();
    }
  }

  /** A keyframe that differs may show the end of something, so all that came since the last look is decoded first. */
  async *#check(keyframe: Packet, arrivedMs: number): AsyncGenerator<Frame> {
    const frame = await this.#footage.keyframe(keyframe);
    if (frame && (this.#lookedMs === -Infinity || !this.#differs(frame))) {
      if (frame.atMs > this.#lookedMs) yield this.#take(frame);
      return;
    }
    this.gate.stayAwake(keyframe.atMs);
    yield* this.#play(this.#lookedMs, arrivedMs);
  }

  async *#play(fromMs: number, arrivedMs: number): AsyncGenerator<Frame> {
    const vouched = fromMs > this.#lookedMs;
    this.#playback ??= this.#footage.play(fromMs);
    this.#playFromMs = fromMs;
    for await (const frame of this.#playback.frames((atMs) => this.#isDue(atMs))) {
      yield this.#take(frame, { vouched });
      this.#noteDelay(Math.max(arrivedMs, frame.atMs));
      if (!this.#playback) return;
    }
  }

  #isDue(atMs: number): boolean {
    // Where everything has to be decoded though nothing moves, half as many frames still catch any walk.
    const slowness = (this.hurried ? 2 : 1) * (this.gate.isAwakeAfter(this.#lookedMs) || this.gate.door ? 1 : 2);
    return atMs >= Math.max(this.#playFromMs, this.#lookedMs + slowness * LOOK_EVERY_MS) - SLACK_MS;
  }

  #take(frame: Frame, { lone = false, vouched = this.#sizesVouch } = {}): Frame {
    const { atMs } = frame;
    this.lone = lone;
    this.vouchedSinceMs = vouched ? this.#lookedMs : Infinity;
    this.#lookedMs = this.#decodedMs = atMs;
    return frame;
  }

  /** Only a live stream moves on during the work, so a file is never hurried. */
  #noteDelay(reachedMs: number): void {
    const { newestMs } = this.gate;
    if (this.#stills || newestMs - reachedMs < BEHIND_MS.hurry) return;
    this.#hurriedUntilMs = newestMs + RECOVER_MS;
    if (newestMs - reachedMs < BEHIND_MS.skip) return;
    this.#skippingUntilMs = newestMs + RECOVER_MS;
    this.close();
  }
}

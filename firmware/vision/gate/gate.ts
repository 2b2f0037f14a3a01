import type { Packet } from '../../media/frame.ts';
import { FrameSizes } from './frame-sizes.ts';

/** With keyframes further apart than this, someone could cross the picture between two. */
const FAR_APART_MS = 2600;
const DOOR_FAR_APART_MS = 1100;
/** An idle camera's keyframes are compared about this often: less often where sizes help, and most often at a door. */
const CHECK_EVERY_MS = { aided: { usual: 4100, door: 2100 }, unaided: { usual: 1100, door: 500 } };
/** Someone who pauses is likely to go on, and may be gone before the next keyframe. */
const STAY_AWAKE_MS = { motion: 500, someone: 1500, jump: 400, signal: 3000 };
/** A camera that says "motion" and never takes it back is believed for this long. */
const SIGNAL_MS = 30_000;

/** Decides how much of a stream is decoded: all of it while something happens, and otherwise a keyframe now and then. */
export class Gate {
  /** A caller has to be announced within two seconds, so a door is watched more closely. */
  door = false;
  readonly #sizes = new FrameSizes();
  #newestMs = -Infinity;
  #keyframeMs: number | undefined;
  #gopMs = Infinity;
  #lastGop: { slots: readonly number[]; fromMs: number } | undefined;
  #awakeUntilMs = -Infinity;
  #signalUntilMs = -Infinity;
  #movedMs = -Infinity;

  /** When the hint came that last ended a sleep. */
  wokenMs = -Infinity;
  #lookedMs = -Infinity;

  get signalled(): boolean {
    return this.#newestMs < this.#signalUntilMs;
  }

  get sizesTell(): boolean {
    return this.#sizes.telling;
  }

  get newestMs(): number {
    return this.#newestMs;
  }

  add(packet: Packet): void {
    this.#newestMs = Math.max(this.#newestMs, packet.atMs);
    if (packet.keyframe && this.#keyframeMs !== undefined) {
      this.#gopMs = packet.atMs - this.#keyframeMs;
      this.#lastGop = { slots: this.#sizes.gop, fromMs: this.#keyframeMs };
    }
    if (packet.keyframe) this.#keyframeMs = packet.atMs;
    if (this.#sizes.add(packet)) this.stayAwake(packet.atMs + STAY_AWAKE_MS.jump);
  }

  /** The camera's own motion signal. */
  signal(on: boolean): void {
    if (on) this.stayAwake(this.#newestMs + STAY_AWAKE_MS.signal);
    this.#signalUntilMs = on ? this.#newestMs + SIGNAL_MS : -Infinity;
  }

  stayAwake(untilMs: number): void {
    if (!this.isAwakeAfter(this.#lookedMs)) this.wokenMs = Math.min(untilMs, this.#newestMs);
    this.#awakeUntilMs = Math.max(this.#awakeUntilMs, untilMs);
  }

  /** A frame was analysed. Once one reaches past a GOP in which nothing moved, that GOP's sizes count as usual. */
  looked(atMs: number, moved: boolean, someoneInView = false): void {
    if (moved) {
      this.#movedMs = atMs;
      this.stayAwake(atMs + STAY_AWAKE_MS[someoneInView ? 'someone' : 'motion']);
    }
    this.#lookedMs = atMs;
    if (!this.#lastGop || atMs < (this.#keyframeMs ?? Infinity)) return;
    if (this.#movedMs < this.#lastGop.fromMs) this.#sizes.learn(this.#lastGop.slots);
    this.#lastGop = undefined;
  }

  /** Whether there is a reason to analyse what follows a frame at this time. */
  isAwakeAfter(lookedMs: number): boolean {
    return lookedMs < Math.max(this.#awakeUntilMs, this.#signalUntilMs);
  }

  /** Keyframes are far apart, so between them only the sizes keep watch. */
  get #restsOnSizes(): boolean {
    return Math.max(this.#gopMs, this.#newestMs - (this.#keyframeMs ?? 0)) > FAR_APART_MS;
  }

  /** Size is a hint, never a veto: where it says too little and keyframes are far apart, everything is decoded. */
  get mustDecodeAll(): boolean {
    return (this.#restsOnSizes || (this.door && this.#gopMs > DOOR_FAR_APART_MS)) && !this.#sizes.telling;
  }

  /** Whether an idle camera should compare this keyframe, or can wait for the next. */
  isCheckDue(keyframeMs: number, lookedMs: number): boolean {
    const everyMs = CHECK_EVERY_MS[this.#sizes.telling ? 'aided' : 'unaided'][this.door ? 'door' : 'usual'];
    return keyframeMs + this.#gopMs - lookedMs > everyMs;
  }
}

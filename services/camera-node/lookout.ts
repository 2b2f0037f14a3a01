import { Decoder } from '../../firmware/media/decoder.ts';
import type { Frame, Packet } from '../../firmware/media/frame.ts';
import { encodeJpeg } from '../../firmware/media/jpeg.ts';
import type { HeldStill } from './held.ts';
import { MotionSense } from './motion.ts';
import { PacketQueue } from './packet-queue.ts';

/** A little under a second, so that no keyframe of a stream with one a second is skipped. */
const LOOK_EVERY_MS = 900;
const CALM_AFTER_MS = 5000;
const STILL = { maxWidth: 960, quality: 70 };

interface LookoutOptions {
  /** Whether pictures between keyframes are decoded too. While the hub has the video, it does that itself. */
  thorough(): boolean;
  onMotion(still: HeldStill): void;
  onCalm(): void;
}

/** Watches a node's own video for motion. Packets are stamped by the monotonic clock. */
export class Lookout {
  readonly #options: LookoutOptions;
  readonly #decoder = new Decoder({ masks: [] });
  readonly #sense = new MotionSense();
  readonly #queue = new PacketQueue();
  #inRun = false;
  #lookedMs = -Infinity;
  #movedMs = -Infinity;

  constructor(options: LookoutOptions) {
    this.#options = options;
  }

  look(packet: Packet): void {
    const inRun = this.#options.thorough() && (this.#inRun || packet.keyframe);
    this.#inRun = inRun;
    if (inRun || packet.keyframe) this.#queue.add(packet, () => this.#decode(packet, inRun));
  }

  async close(): Promise<void> {
    await this.#queue.drained();
    await this.#decoder.close();
  }

  #due(atMs: number): boolean {
    return atMs - this.#lookedMs >= LOOK_EVERY_MS;
  }

  async #decode(packet: Packet, inRun: boolean): Promise<void> {
    if (!inRun && !this.#due(packet.atMs)) return;
    const frames = inRun
      ? await Array.fromAsync(this.#decoder.decode([packet], (atMs) => this.#due(atMs)))
      : [await this.#decoder.keyframe(packet)];
    for (const frame of frames) if (frame) await this.#judge(frame);
  }

  async #judge(frame: Frame): Promise<void> {
    const { atMs } = frame;
    this.#lookedMs = atMs;
    if (this.#sense.moved(frame)) {
      this.#movedMs = atMs;
      this.#options.onMotion({ jpeg: await encodeJpeg(frame, STILL), atMs });
    } else if (atMs - this.#movedMs > CALM_AFTER_MS) {
      this.#options.onCalm();
    }
  }
}

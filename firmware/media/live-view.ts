import type { BufferedFootage, RingPlayback } from './footage.ts';
import type { Frame } from './frame.ts';

/** The decoder is kept this long after the last viewer has asked. */
const LINGER_MS = 5000;
/** Only the end of what has arrived is worth copying out. B-frames hold its last few pictures back. */
const RECENT_MS = 700;
const FRAME_MS = 150;

/** The newest picture of a stream. It decodes only while someone asks, and once however many do. */
export class LiveView {
  readonly #footage: BufferedFootage;
  #playback: RingPlayback | undefined;
  #linger: NodeJS.Timeout | undefined;
  #frame: Frame | undefined;
  #decoding: Promise<Frame | undefined> | undefined;

  constructor(footage: BufferedFootage) {
    this.#footage = footage;
  }

  newest(): Promise<Frame | undefined> {
    this.#decoding ??= this.#catchUp().finally(() => {
      this.#decoding = undefined;
      this.#linger = setTimeout(() => this.close(), LINGER_MS).unref();
    });
    return this.#decoding;
  }

  async #catchUp(): Promise<Frame | undefined> {
    clearTimeout(this.#linger);
    const newest = this.#footage.ring.newest;
    if (!newest || newest.atMs === this.#frame?.atMs) return this.#frame;
    if (newest.format.caps.startsWith('image/')) {
      this.#frame = (await this.#footage.keyframe(newest)) ?? this.#frame;
      return this.#frame;
    }
    const fromMs = newest.atMs - RECENT_MS;
    this.#playback ??= this.#footage.play(fromMs);
    const wanted = (atMs: number): boolean => atMs >= Math.max(fromMs, (this.#frame?.atMs ?? 0) + FRAME_MS);
    for await (const frame of this.#playback.frames(wanted)) this.#frame = frame;
    return this.#frame;
  }

  close(): void {
    clearTimeout(this.#linger);
    this.#playback?.close();
    this.#playback = this.#frame = undefined;
  }
}

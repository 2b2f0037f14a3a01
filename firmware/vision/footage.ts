import type { Frame, Packet } from '../media/frame.ts';

/** One camera's recent video, decoded only on demand. It reaches back over the previous GOP, and at least 5 s. */
export interface Footage {
  /** One keyframe alone, at once. Undefined where this stream's keyframes cannot be decoded alone. */
  keyframe(packet: Packet): Promise<Frame | undefined>;
  /** Starts a decoder at the last keyframe at or before `fromMs`, or at the oldest that is left. */
  play(fromMs: number): Playback;
}

export interface Playback {
  /**
   * Decodes the packets that have arrived since the last call, and yields in time order the frames that are `wanted`.
   * `wanted` is asked once for each frame, just before it would be copied out. With `toTheEnd` the decoder also gives
   * up the frames that it holds back for reordering, and cannot be used again.
   */
  frames(wanted: (atMs: number) => boolean, toTheEnd?: boolean): AsyncIterable<Frame>;
  close(): void;
}

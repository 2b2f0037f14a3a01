import type { Packet } from '../../media/frame.ts';

/** A still that comes this long after the last has to be judged by itself. */
export const LONE_AFTER_MS = 1500;
/** A camera that sends more stills in a row than this is streaming. */
const MOST_IN_BURST = 10;

/** A camera that has been silent sends a few stills of one event. Any may be the last, or the only one that shows it. */
export class Burst {
  readonly waiting: Packet[] = [];
  #lastMs = -Infinity;
  #count = 0;

  /** Returns whether it keeps the packet. */
  add(packet: Packet): boolean {
    if (!packet.format.caps.startsWith('image/')) return false;
    if (packet.atMs - this.#lastMs > LONE_AFTER_MS) this.#count = 0;
    this.#lastMs = packet.atMs;
    if (++this.#count > MOST_IN_BURST) return false;
    if (this.waiting.push(packet) > MOST_IN_BURST) this.waiting.shift();
    return true;
  }
}

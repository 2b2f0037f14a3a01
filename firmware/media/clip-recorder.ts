import { LIMITS } from '../protocol/limits.ts';
import type { Packet } from './frame.ts';
import type { GopRing } from './ring.ts';

const ROLL_MS = { before: 3000, after: 2000 };
/** A clip that began at a keyframe further back than this would have little room left for the moment itself. */
const LONGEST_LEAD_MS = 10_000;
/** A moment joins a clip that is under way if it gets at least this much of it. */
const LEAST_SHARE_MS = 6000;
/** Room for the last picture, and for the delay that B-frames need. */
const LONGEST_MS = LIMITS.clipMs - 500;
const MOST_BYTES = 48 * 2 ** 20;

export interface Clip {
  moments: string[];
  /** They begin at a keyframe. */
  packets: Packet[];
  /** Later than the first packet where that lies too far back, and then the clip has to be encoded anew. */
  fromMs: number;
}

interface OpenClip extends Omit<Clip, 'moments'> {
  /** When each moment has been shown to its end. */
  doneMs: Map<string, number>;
  bytes: number;
}

/** Cuts the clips of one stream's moments. Moments that begin close together share one. */
export class ClipRecorder {
  readonly #ring: GopRing;
  readonly #onClip: (clip: Clip) => void;
  readonly #open = new Set<OpenClip>();

  constructor(ring: GopRing, onClip: (clip: Clip) => void) {
    this.#ring = ring;
    this.#onClip = onClip;
  }

  /** Begins a clip that shows `atMs`, with pre-roll. */
  begin(moment: string, atMs: number): void {
    const fits = ({ fromMs }: OpenClip): boolean => fromMs <= atMs && atMs + LEAST_SHARE_MS <= fromMs + LONGEST_MS;
    const shared = [...this.#open].findLast(fits);
    if (shared) return void shared.doneMs.set(moment, Infinity);
    const near = [atMs - ROLL_MS.before, atMs]
      .map((wantedMs) => this.#ring.since(wantedMs))
      .find(([first]) => first && first.atMs >= atMs - LONGEST_LEAD_MS);
    const [first, ...rest] = near ?? this.#ring.since(atMs - ROLL_MS.before);
    if (!first) return;
    const fromMs = near ? first.atMs : atMs - ROLL_MS.before;
    const clip = { packets: [first], fromMs, doneMs: new Map([[moment, Infinity]]), bytes: 0 };
    this.#open.add(clip);
    for (const packet of rest) if (this.#open.has(clip)) this.#extend(clip, packet);
  }

  end(moment: string, atMs: number): void {
    for (const { doneMs } of this.#open) if (doneMs.has(moment)) doneMs.set(moment, atMs + ROLL_MS.after);
  }

  /** Takes each packet of the stream, after the ring has. */
  add(packet: Packet): void {
    for (const clip of this.#open) this.#extend(clip, packet);
  }

  /** The stream has ended, so the clips under way are as long as they will get. */
  flush(): void {
    for (const clip of this.#open) this.#finish(clip);
  }

  #extend(clip: OpenClip, packet: Packet): void {
    const endMs = Math.min(clip.fromMs + LONGEST_MS, Math.max(...clip.doneMs.values()));
    clip.bytes += packet.data.length;
    if (packet.atMs > endMs || clip.bytes > MOST_BYTES) this.#finish(clip);
    else clip.packets.push(packet);
  }

  #finish(clip: OpenClip): void {
    this.#open.delete(clip);
    const { packets, fromMs, doneMs } = clip;
    if (packets.length > 1) this.#onClip({ moments: [...doneMs.keys()], packets, fromMs });
  }
}

import type { Packet } from './frame.ts';

interface Gop {
  /** The number of its keyframe, counting every packet since the ring was made. */
  first: number;
  atMs: number;
  bytes: number;
  packets: Packet[];
}

export interface RingLimits {
  keepMs: number;
  maxBytes: number;
}

/** The latest packets of a stream, in whole groups of pictures: at least two groups and `keepMs`, memory allowing. */
export class GopRing {
  readonly #limits: RingLimits;
  readonly #gops: Gop[] = [];
  #bytes = 0;
  #end = 0;

  constructor({ keepMs = 12_000, maxBytes = 32 * 2 ** 20 }: Partial<RingLimits> = {}) {
    this.#limits = { keepMs, maxBytes };
  }

  /** The number that the next packet will get. */
  get end(): number {
    return this.#end;
  }

  get newest(): Packet | undefined {
    return this.#gops.at(-1)?.packets.at(-1);
  }

  get oldestMs(): number {
    return this.#gops[0]?.atMs ?? Infinity;
  }

  push(packet: Packet): void {
    if (packet.keyframe) this.#gops.push({ first: this.#end, atMs: packet.atMs, bytes: 0, packets: [] });
    this.#end++;
    const gop = this.#gops.at(-1);
    if (!gop) return;
    gop.packets.push(packet);
    gop.bytes += packet.data.length;
    this.#bytes += packet.data.length;
    while (this.#bytes > this.#limits.maxBytes || this.#oldestHasExpired(packet.atMs)) {
      this.#bytes -= this.#gops.shift()?.bytes ?? 0;
    }
  }

  #oldestHasExpired(nowMs: number): boolean {
    return this.#gops.length > 2 && nowMs - (this.#gops[1]?.atMs ?? nowMs) >= this.#limits.keepMs;
  }

  /** The number of the last keyframe at or before `atMs`, or of the oldest that is left. */
  keyframeBefore(atMs: number): number {
    return (this.#gops.findLast((gop) => gop.atMs <= atMs) ?? this.#gops[0])?.first ?? this.#end;
  }

  /** The packets from number `first` on. If that one has left the ring, they begin at the oldest keyframe. */
  from(first: number): Packet[] {
    return this.#gops.flatMap((gop) => gop.packets.slice(Math.max(0, first - gop.first)));
  }

  since(atMs: number): Packet[] {
    return this.from(this.keyframeBefore(atMs));
  }
}

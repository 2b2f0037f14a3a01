const HELD_BYTES = 24 * 1024 * 1024;

export interface HeldStill {
  jpeg: Uint8Array;
  /** By the monotonic clock, since a small board may not know the date. */
  atMs: number;
}

/** Pictures of motion that the hub has not confirmed, oldest first. */
export class Held {
  readonly #limitBytes: number;
  readonly #stills: HeldStill[] = [];
  #bytes = 0;

  constructor(limitBytes = HELD_BYTES) {
    this.#limitBytes = limitBytes;
  }

  get stills(): readonly HeldStill[] {
    return this.#stills;
  }

  add(still: HeldStill): void {
    this.#stills.splice(this.#stills.findLastIndex(({ atMs }) => atMs <= still.atMs) + 1, 0, still);
    this.#bytes += still.jpeg.length;
    while (this.#bytes > this.#limitBytes) this.release(this.#leastMissed());
  }

  release(still: HeldStill | undefined): void {
    const index = still ? this.#stills.indexOf(still) : -1;
    if (index >= 0) this.#bytes -= this.#stills.splice(index, 1)[0]?.jpeg.length ?? 0;
  }

  clear(): void {
    this.#stills.length = 0;
    this.#bytes = 0;
  }

  /** The one whose neighbours are closest, so that an hour of swaying trees cannot push out a short visit. */
  #leastMissed(): HeldStill | undefined {
    const timeAt = (index: number, beyond: number): number => this.#stills[index]?.atMs ?? beyond;
    const holes = this.#stills.map((_, index) => timeAt(index + 1, Infinity) - timeAt(index - 1, -Infinity));
    return this.#stills[holes.indexOf(Math.min(...holes))];
  }
}

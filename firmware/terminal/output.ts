export interface Stretch {
  bytes: Buffer;
  startOffset: number;
  endOffset: number;
  missedBytes: number;
  hasMore: boolean;
}

const LONGEST_CHARACTER = 4;
const continues = (byte: number): boolean => byte >> 6 === 0b10;
const lengthLedBy = (byte: number): number => (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 1);

/** The latest bytes that a terminal printed. An offset counts from its first byte, and no read splits a character. */
export class Output {
  readonly #ring: Buffer;
  #written = 0;
  #finished = false;

  constructor(keptBytes: number) {
    this.#ring = Buffer.allocUnsafeSlow(keptBytes);
  }

  /** Stops short of a character whose last bytes are yet to come. */
  get endOffset(): number {
    return this.#finished ? this.#written : this.#startOfCharacter(this.#written);
  }

  append(chunk: Buffer): void {
    const kept = chunk.subarray(-this.#ring.length);
    const copied = kept.copy(this.#ring, (this.#written + chunk.length - kept.length) % this.#ring.length);
    kept.copy(this.#ring, 0, copied);
    this.#written += chunk.length;
  }

  finish(): void {
    this.#finished = true;
  }

  /** Gives one whole character even if that is over the limit, so that a reader always gets on. */
  read(afterOffset: number, limitBytes: number): Stretch {
    const last = this.endOffset;
    const oldest = Math.max(0, this.#written - this.#ring.length);
    const asked = Math.min(afterOffset, last);
    // Where the output has wrapped, its oldest bytes may be the rest of a character.
    const first = oldest === 0 ? 0 : this.#pastContinuation(oldest, last);
    const startOffset = asked <= first ? first : Math.max(first, this.#boundaryAt(asked));
    const wanted = startOffset + limitBytes;
    let endOffset = wanted >= last ? last : this.#boundaryAt(wanted);
    if (endOffset <= startOffset && startOffset < last) endOffset = this.#pastContinuation(startOffset + 1, last);

    const bytes = Buffer.allocUnsafe(endOffset - startOffset);
    const copied = this.#ring.copy(bytes, 0, startOffset % this.#ring.length);
    this.#ring.copy(bytes, copied);
    const missedBytes = Math.max(0, startOffset - afterOffset);
    return { bytes, startOffset, endOffset, missedBytes, hasMore: endOffset < last };
  }

  /** Like `read`, but a reader who is more than `lagBytes` behind goes on from the latest bytes. */
  readLatest(afterOffset: number, limitBytes: number, lagBytes: number): Stretch {
    if (this.endOffset - afterOffset <= lagBytes) return this.read(afterOffset, limitBytes);
    const stretch = this.read(this.endOffset - limitBytes, limitBytes + LONGEST_CHARACTER);
    return { ...stretch, missedBytes: Math.max(0, stretch.startOffset - afterOffset) };
  }

  #at(offset: number): number {
    return this.#ring[offset % this.#ring.length] ?? 0;
  }

  #pastContinuation(offset: number, last: number): number {
    let next = offset;
    while (next < Math.min(last, offset + LONGEST_CHARACTER - 1) && continues(this.#at(next))) next++;
    return next;
  }

  #boundaryAt(offset: number): number {
    return offset < this.#written && continues(this.#at(offset)) ? this.#startOfCharacter(offset) : offset;
  }

  /** The offset itself, unless a character begins before it and ends after it. */
  #startOfCharacter(offset: number): number {
    for (let start = offset - 1; start >= 0 && start > offset - LONGEST_CHARACTER; start--) {
      if (!continues(this.#at(start))) return start + lengthLedBy(this.#at(start)) > offset ? start : offset;
    }
    return offset;
  }
}

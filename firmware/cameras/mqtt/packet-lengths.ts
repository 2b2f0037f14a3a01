/** MQTT spells a length in at most four bytes, seven bits in each. */
const LENGTH_BYTES = 4;

/** Follows a stream of MQTT packets by their headers alone, since aedes buffers a whole packet before it looks at it. */
export class PacketLengths {
  /** How many bytes of the current header have passed. */
  #headerBytes = 0;
  #length = 0;
  #bodyLeft = 0;

  /** Returns false as soon as a header announces a body of more than `limitBytes`. */
  accepts(chunk: Uint8Array, limitBytes: number): boolean {
    let at = 0;
    while (at < chunk.length) {
      if (this.#bodyLeft > 0) {
        const skipped = Math.min(this.#bodyLeft, chunk.length - at);
        this.#bodyLeft -= skipped;
        at += skipped;
      } else if (!this.#readHeader(chunk[at++] ?? 0, limitBytes)) {
        return false;
      }
    }
    return true;
  }

  #readHeader(byte: number, limitBytes: number): boolean {
    const position = this.#headerBytes++;
    // The first byte is the packet's type.
    if (position === 0) return true;
    this.#length += (byte & 0x7f) * 128 ** (position - 1);
    if (this.#length > limitBytes) return false;
    if (byte & 0x80) return position < LENGTH_BYTES;
    this.#bodyLeft = this.#length;
    this.#headerBytes = 0;
    this.#length = 0;
    return true;
  }
}

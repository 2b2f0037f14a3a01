import { LIMITS } from '../../protocol/limits.ts';

const START = Buffer.from([0xff, 0xd8, 0xff]);
const END = Buffer.from([0xff, 0xd9]);
const START_OF_SCAN = 0xda;
/** Segments with a lower marker are tables, which are short. */
const [FIRST_NOTE, LONGEST_TABLE] = [0xe0, 2048];

/**
 * Cuts a stream of bytes into JPEG pictures. It goes by the pictures' own markers, because many cameras get the
 * boundaries and lengths of multipart wrong. A broken picture costs only itself.
 */
export class JpegSplitter {
  #store = Buffer.allocUnsafeSlow(2 ** 16);
  #length = 0;
  /** How far the picture under way has been searched for its end. */
  #searched = 0;

  add(chunk: Uint8Array): Uint8Array[] {
    if (this.#length + chunk.length > LIMITS.mqttPacketBytes) this.#length = this.#searched = 0;
    if (this.#length + chunk.length > this.#store.length) {
      this.#store = Buffer.concat([this.#store], 2 * (this.#length + chunk.length));
    }
    this.#store.set(chunk, this.#length);
    this.#length += chunk.length;

    const pictures: Uint8Array[] = [];
    let bytes = this.#store.subarray(0, this.#length);
    for (let used = this.#take(bytes, pictures); used > 0; used = this.#take(bytes, pictures)) {
      bytes = bytes.subarray(used);
      this.#searched = 0;
    }
    if (bytes.length < this.#length) this.#length = bytes.copy(this.#store);
    return pictures;
  }

  /** Returns how many bytes at the head are done with. */
  #take(bytes: Buffer, pictures: Uint8Array[]): number {
    const start = bytes.indexOf(START);
    if (start !== 0) return start > 0 ? start : bytes.length - START.length;
    // The header is walked, since a thumbnail inside it has a start and an end of its own.
    let at = 2;
    while (bytes[at + 1] !== START_OF_SCAN) {
      if (at + 4 > bytes.length) return 0;
      const [marker, length] = [bytes.readUInt8(at + 1), bytes.readUInt16BE(at + 2)];
      if (bytes[at] !== 0xff || (marker < FIRST_NOTE && length > LONGEST_TABLE)) return 1;
      at += marker === 0xff ? 1 : 2 + length;
    }
    const from = Math.max(at, this.#searched - START.length);
    const [end, next] = [bytes.indexOf(END, from), bytes.indexOf(START, from)];
    this.#searched = bytes.length;
    if (next >= 0 && (end < 0 || next < end)) return next;
    if (end < 0) return 0;
    pictures.push(new Uint8Array(bytes.subarray(0, end + END.length)));
    return end + END.length;
  }
}

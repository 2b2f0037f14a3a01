// Long frames travel in parts, a few at a time. Were a clip simply written to the socket, it would fill the
// kernel's buffer, and on a slow uplink an alert would wait behind it for many seconds.
import { WatchfulError } from './errors.ts';
import { type Frame, PART_BYTES, TRANSFER_BYTES } from './link-frames.ts';

type Part = Extract<Frame, { type: 'part' }>;

/** Parts that may be on their way at once: about a second of a 1 Mbit/s uplink. */
const WINDOW_PARTS = 8;

export class OutgoingTransfers {
  readonly #send: (part: Part) => void;
  #queue: { id: number; rest: Buffer; totalBytes: number }[] = [];
  #lastId = 0;
  #unconfirmed = 0;

  constructor(send: (part: Part) => void) {
    this.#send = send;
  }

  add(frame: Buffer): void {
    const totalBytes = frame.length;
    if (this.#queue.reduce((sum, transfer) => sum + transfer.totalBytes, totalBytes) > TRANSFER_BYTES) {
      const limit = `${TRANSFER_BYTES / 1024 / 1024} MiB`;
      throw new WatchfulError('limit', `The station's link carries at most ${limit} at a time. Try again shortly.`);
    }
    this.#queue.push({ id: ++this.#lastId, rest: frame, totalBytes });
    // The shortest goes first, so an answer with pictures overtakes a clip.
    this.#queue.sort((a, b) => a.rest.length - b.rest.length);
    this.#sendMore();
  }

  confirmPart(): void {
    this.#unconfirmed = Math.max(0, this.#unconfirmed - 1);
    this.#sendMore();
  }

  #sendMore(): void {
    for (let next = this.#queue[0]; next && this.#unconfirmed < WINDOW_PARTS; next = this.#queue[0]) {
      const bytes = next.rest.subarray(0, PART_BYTES);
      next.rest = next.rest.subarray(PART_BYTES);
      const last = next.rest.length === 0;
      if (last) this.#queue.shift();
      this.#unconfirmed++;
      this.#send({ type: 'part', transfer: next.id, last, bytes });
    }
  }
}

/** Memory for half-received frames. A cloud shares one among all its links. */
export interface TransferBudget {
  freeBytes: number;
}

export class IncomingTransfers {
  readonly #budget: TransferBudget;
  readonly #parts = new Map<number, Uint8Array[]>();
  #heldBytes = 0;
  limitBytes = TRANSFER_BYTES;

  constructor(budget: TransferBudget) {
    this.#budget = budget;
  }

  /** Returns the whole frame with its last part. Throws if the sender breaks a limit. */
  add({ transfer, last, bytes }: Part): Buffer | undefined {
    const parts = this.#parts.get(transfer) ?? [];
    if (last) {
      this.#parts.delete(transfer);
      this.#hold(-parts.length * PART_BYTES);
      return Buffer.concat([...parts, bytes]);
    }
    if (bytes.length !== PART_BYTES) throw new RangeError('A part has the wrong length.');
    if (this.#heldBytes >= this.limitBytes || this.#budget.freeBytes <= 0) throw new RangeError('Too much is sent.');
    parts.push(bytes);
    this.#parts.set(transfer, parts);
    this.#hold(PART_BYTES);
    return undefined;
  }

  discard(): void {
    this.#parts.clear();
    this.#hold(-this.#heldBytes);
  }

  #hold(bytes: number): void {
    this.#heldBytes += bytes;
    this.#budget.freeBytes -= bytes;
  }
}

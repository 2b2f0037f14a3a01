import type { WebSocket } from 'ws';
import { WatchfulError } from './errors.ts';
import { OpenCalls, type Outcome, outcomeOf } from './link-calls.ts';
import { Frame, PART_BYTES, TRANSFER_BYTES } from './link-frames.ts';
import { pack, unpack } from './link-packing.ts';
import { IncomingTransfers, OutgoingTransfers, type TransferBudget } from './link-transfers.ts';

/** The hub pings this often, and either side drops a link on which it has heard nothing for `SILENCE_MS`. */
export const HEARTBEAT_MS = 15_000;
export const SILENCE_MS = 40_000;

/** Calls that one side may have open at once. */
const OPEN_CALLS = 2048;
/** A peer that lets this much pile up is not reading. */
const UNSENT_BYTES = 8 * 1024 * 1024;

export interface ChannelOptions {
  handle(name: string, input: unknown): unknown;
  /** Gets the failures of `handle` that are not meant for the other side. */
  report(error: unknown): void;
  budget?: TransferBudget;
}

/** Calls and replies in both directions over one WebSocket. Anything malformed ends it. */
export class Channel {
  readonly #socket: WebSocket;
  readonly #options: ChannelOptions;
  readonly #calls = new OpenCalls();
  readonly #outgoing = new OutgoingTransfers((part) => this.#write(pack(part)));
  readonly #incoming: IncomingTransfers;
  #serving = 0;
  #heardMs = performance.now();

  constructor(socket: WebSocket, options: ChannelOptions) {
    this.#socket = socket;
    this.#options = options;
    this.#incoming = new IncomingTransfers(options.budget ?? { freeBytes: TRANSFER_BYTES });
    const hear = (): void => {
      this.#heardMs = performance.now();
    };
    socket.on('ping', hear).on('pong', hear);
    socket.on('message', (bytes: Buffer) => {
      hear();
      this.#receive(bytes);
    });
    socket.on('close', () => {
      this.#incoming.discard();
      this.#calls.failAll(brokenLink());
    });
  }

  get silentMs(): number {
    return performance.now() - this.#heardMs;
  }

  /** The most that the other side may have on its way in parts. */
  set receiveLimitBytes(bytes: number) {
    this.#incoming.limitBytes = bytes;
  }

  get busy(): boolean {
    return this.#serving + this.#calls.size > 0;
  }

  call(name: string, input: unknown, deadlineMs: number): Promise<unknown> {
    const { id, reply } = this.#calls.open(deadlineMs);
    try {
      if (this.#socket.readyState !== this.#socket.OPEN) throw brokenLink();
      if (this.#calls.size > OPEN_CALLS) throw tooBusy();
      this.#send({ type: 'call', id, name, input });
    } catch (error) {
      this.#calls.fail(id, error);
    }
    return reply;
  }

  #send(frame: Frame): void {
    const bytes = pack(frame);
    if (bytes.length > PART_BYTES) this.#outgoing.add(bytes);
    else this.#write(bytes);
  }

  #write(bytes: Buffer): void {
    if (this.#socket.bufferedAmount > UNSENT_BYTES) this.#socket.terminate();
    else this.#socket.send(bytes);
  }

  #receive(bytes: Buffer): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    try {
      const frame = this.#assemble(Frame.parse(unpack(bytes)));
      if (frame?.type === 'call') void this.#serve(frame.id, frame.name, frame.input);
      else if (frame?.type === 'reply') this.#calls.settle(frame.id, frame.outcome);
      else if (frame?.type === 'got') this.#outgoing.confirmPart();
    } catch {
      this.#socket.terminate();
    }
  }

  #assemble(frame: Frame): Frame | undefined {
    if (frame.type !== 'part') return frame;
    const whole = this.#incoming.add(frame);
    this.#send({ type: 'got' });
    return whole && Frame.parse(unpack(whole));
  }

  async #serve(id: number, name: string, input: unknown): Promise<void> {
    const { handle, report } = this.#options;
    const reply = (outcome: Outcome): void => this.#send({ type: 'reply', id, outcome });
    this.#serving++;
    const outcome = await outcomeOf(() => {
      if (this.#serving > OPEN_CALLS) throw tooBusy();
      return handle(name, input);
    }, report);
    this.#serving--;
    // A reply may be too long to send, and the caller is then told so.
    const sending = await outcomeOf(() => reply(outcome), report);
    if (!sending.ok) reply(sending);
  }
}

function brokenLink(): WatchfulError {
  return new WatchfulError('unavailable', 'The link between the station and the cloud broke. Try again.');
}

function tooBusy(): WatchfulError {
  return new WatchfulError('limit', `The station's link carries at most ${OPEN_CALLS} calls at once. Try again.`);
}

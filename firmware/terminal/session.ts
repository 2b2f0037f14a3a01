import { EventEmitter } from 'node:events';
import { WatchfulError } from '../protocol/errors.ts';
import type { SessionStatus, TerminalNotice, TerminalSession } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { Output } from './output.ts';
import { pace } from './pace.ts';
import type { Shell } from './ssh.ts';
import { nextChange } from './wait.ts';

const DEBOUNCE_MS = 100;
const UNSENT_BYTES = 4 * TERMINAL.typedBytes;
const INTERRUPT = 0x03;
/** How long a machine gets to take the goodbye before its connection is cut. */
const GOODBYE_MS = 2000;

export type SessionFacts = Omit<TerminalSession, 'status' | 'detail' | 'endOffset'>;

export interface SessionOptions {
  idleMs: number;
  notify(notice: TerminalNotice): void;
  onEnd(detail: string): void;
}

/** One shell on an endpoint, and what it has printed. `change` is new output, or its end. */
export class Session extends EventEmitter<{ change: [] }> {
  readonly facts: SessionFacts;
  readonly output = new Output(TERMINAL.keptBytes);
  readonly #options: SessionOptions;
  readonly #idle: NodeJS.Timeout;
  #live?: Shell & { hurry(): void };
  #debounce?: NodeJS.Timeout;
  #ending: { status: SessionStatus; detail?: string } = { status: 'open' };

  constructor(facts: SessionFacts, { client, channel }: Shell, options: SessionOptions) {
    super();
    this.setMaxListeners(0);
    this.facts = facts;
    this.#options = options;
    this.#live = { client, channel, hurry: pace(channel) };
    const idle = `It was not used for ${Math.round(options.idleMs / 60_000)} minutes.`;
    this.#idle = setTimeout(() => this.end(idle), options.idleMs).unref();

    const lost = `The connection to ${facts.label} was lost.`;
    let exit: string | undefined;
    channel.on('exit', (code: number | null, signal?: string) => {
      exit =
        code === null ? `The shell was ended by ${signal?.slice(0, 20)}.` : `The shell exited with status ${code}.`;
    });
    channel.on('data', (chunk: Buffer) => this.#take(chunk));
    channel.stderr.on('data', (chunk: Buffer) => this.#take(chunk));
    channel.on('close', () => this.end(exit ?? lost, exit ? 'closed' : 'errored'));
    // After an exit, the channel closes by itself once all of its output has been read.
    const broke = (): void => (exit ? this.#live?.hurry() : this.end(lost, 'errored'));
    channel.on('error', broke);
    client.on('error', broke).on('close', broke);
    this.#announceStatus();
  }

  get isOpen(): boolean {
    return this.#live !== undefined;
  }

  describe(): TerminalSession {
    return { ...this.facts, ...this.#ending, endOffset: this.output.endOffset };
  }

  noteUse(): void {
    if (this.#live) this.#idle.refresh();
  }

  type(bytes: Buffer): void {
    if (!this.#live)
      throw new WatchfulError('invalid', `The session has ended. ${this.#ending.detail} Create another.`);
    if (this.#live.channel.writableLength > UNSENT_BYTES) {
      throw new WatchfulError('limit', `${this.facts.label} is not taking its input. Wait, or close the session.`);
    }
    this.#live.channel.write(bytes);
    // The prompt would otherwise come only after seconds of output that is already on its way.
    if (bytes.includes(INTERRUPT)) this.#live.hurry();
  }

  async waitForOutput(afterOffset: number, withinMs: number): Promise<void> {
    if (this.#live && withinMs > 0 && this.output.endOffset <= afterOffset) await nextChange(this, withinMs);
  }

  end(detail: string, status: SessionStatus = 'closed'): void {
    if (!this.#live) return;
    const { client, channel } = this.#live;
    this.#live = undefined;
    this.#ending = { status, detail };
    clearTimeout(this.#idle);
    channel.removeAllListeners('data').resume();
    client.end();
    setTimeout(() => client.destroy(), GOODBYE_MS).unref();
    this.output.finish();
    if (this.#debounce) this.#announceOutput();
    this.#announceStatus();
    this.#options.onEnd(detail);
    this.emit('change');
  }

  #take(chunk: Buffer): void {
    if (!this.#live) return;
    const before = this.output.endOffset;
    this.output.append(chunk);
    if (this.output.endOffset === before) return;
    // Counted from the first byte rather than the last, or a steady stream would never be announced.
    this.#debounce ??= setTimeout(() => this.#announceOutput(), DEBOUNCE_MS);
    this.emit('change');
  }

  #announceOutput(): void {
    clearTimeout(this.#debounce);
    this.#debounce = undefined;
    const { sessionId } = this.facts;
    this.#options.notify({ method: 'output_available', params: { sessionId, offset: this.output.endOffset } });
  }

  #announceStatus(): void {
    const { sessionId, endpointId } = this.facts;
    this.#options.notify({ method: 'session_status', params: { sessionId, endpointId, ...this.#ending } });
  }
}

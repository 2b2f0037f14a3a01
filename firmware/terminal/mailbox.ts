import { EventEmitter } from 'node:events';
import { newId } from '../protocol/grant-secrets.ts';
import type { TerminalNotice } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { nextChange } from './wait.ts';

export interface Batch {
  batch?: string;
  notices: TerminalNotice[];
}

/** One client's notices, kept until the replica that holds its stream has them. It also tells when the client is gone. */
export class Mailbox extends EventEmitter<{ change: [] }> {
  readonly #waiting = new Map<string, TerminalNotice>();
  readonly #onGone: () => void;
  #given?: Batch;
  #streamMs?: number;
  #goneTimer?: NodeJS.Timeout;

  constructor(onGone: () => void) {
    super();
    this.#onGone = onGone;
  }

  get hasStream(): boolean {
    return this.#goneTimer !== undefined;
  }

  /** A session's latest offset takes the place of one that has not been collected. */
  post(notice: TerminalNotice): void {
    const { sessionId, status, url } = notice.params;
    this.#waiting.set([notice.method, sessionId, status, url].join(' '), notice);
    if (this.#waiting.size > TERMINAL.notices) this.#waiting.delete(this.#waiting.keys().next().value ?? '');
    this.emit('change');
  }

  async collect(streamMs: number, got?: string): Promise<Batch & { replaced: boolean }> {
    if (streamMs < (this.#streamMs ?? 0)) return { notices: [], replaced: true };
    // The first reply comes at once, so that a stream learns which sessions a restart has cost it.
    const mayWait = this.hasStream;
    // A replica that dies says nothing. It just stops asking.
    this.#listen(streamMs, TERMINAL.silenceMs);
    if (this.#given?.batch === got) this.#given = undefined;
    if (mayWait && !this.#given && this.#waiting.size === 0) await nextChange(this, TERMINAL.longestWaitMs);
    if (streamMs !== this.#streamMs) return { notices: [], replaced: true };
    if (!this.#given && this.#waiting.size > 0) {
      this.#given = { batch: newId(), notices: [...this.#waiting.values()] };
      this.#waiting.clear();
    }
    return { notices: [], ...this.#given, replaced: false };
  }

  streamBroke(streamMs: number, graceMs: number): void {
    if (streamMs === this.#streamMs) this.#listen(undefined, graceMs);
  }

  close(): void {
    clearTimeout(this.#goneTimer);
    this.#streamMs = undefined;
    this.emit('change');
  }

  #listen(streamMs: number | undefined, goneAfterMs: number): void {
    this.close();
    this.#streamMs = streamMs;
    this.#goneTimer = setTimeout(this.#onGone, goneAfterMs).unref();
  }
}

import { EventEmitter } from 'node:events';
import { Allowance } from '../access/allowance.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { Approval } from '../protocol/grant.ts';
import { newId } from '../protocol/grant-secrets.ts';
import type { AskResult } from '../protocol/requests-terminal.ts';
import { type Ask, type AskedAction, noSuchAsk, signPath } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { headlineOf } from '../protocol/terminal-words.ts';
import type { Asker, TerminalParts } from './parts.ts';
import { nextChange } from './wait.ts';

/** Each ask rings the owner's phone. */
const ASKS = { perMinute: 10, burst: 30 };
/** How long an outcome waits for the call that asked. */
const OUTCOME_MS = 30_000;

/** Does what was approved. It calls `stillWanted`, which may throw, just before anything takes effect. */
export type Work = (stillWanted: () => void) => Promise<AskResult>;

interface Entry {
  asker: Asker;
  call: string;
  action: AskedAction;
  work: Work;
  lapsesMs: number;
  timer: NodeJS.Timeout;
  events: EventEmitter<{ change: [] }>;
  approved?: boolean;
  outcome?: AskResult | WatchfulError;
}

const isWaiting = ({ approved, outcome }: Entry): boolean => !approved && !outcome;

/** What clients have asked the owner for. An approval serves one of them, once. */
export class Asks {
  readonly #parts: TerminalParts;
  readonly #entries = new Map<string, Entry>();
  readonly #allowance: Allowance;

  constructor(parts: TerminalParts) {
    this.#parts = parts;
    this.#allowance = new Allowance(ASKS, parts.clock);
  }

  add(asker: Asker, call: string, wish: Omit<AskedAction, 'ask' | 'agent'>, work: Work): Ask {
    if (this.#waiting(asker.connection).length >= TERMINAL.waitingAsks) {
      throw new WatchfulError('limit', `${TERMINAL.waitingAsks} requests are waiting for the owner already.`);
    }
    if (!this.#allowance.take(asker.connection)) {
      throw new WatchfulError('limit', `A connection may ask the owner ${ASKS.perMinute} times a minute. Slow down.`);
    }
    const { approvalMs } = this.#parts.times;
    const lapse = `The owner did not approve within ${approvalMs / 1000} s. Tell them to expect it, and ask again.`;
    const entry: Entry = {
      ...{ asker, call, work, events: new EventEmitter(), action: { ...wish, ask: newId(), agent: asker.name } },
      lapsesMs: performance.now() + approvalMs,
      timer: setTimeout(() => this.#refuse(entry, lapse), approvalMs).unref(),
    };
    this.#entries.set(entry.action.ask, entry);
    return this.#describe(entry);
  }

  /** Those that wait: one connection's, or all. */
  list(connection?: string): Ask[] {
    return this.#waiting(connection).map((entry) => this.#describe(entry));
  }

  describe(ask: string, connection?: string): Ask {
    return this.#describe(this.#find(ask, connection));
  }

  async outcomeOf(ask: string, { connection, client }: Asker): Promise<AskResult | undefined> {
    const entry = this.#entries.get(ask);
    if (entry?.asker.connection !== connection || entry.asker.client !== client) throw noSuchAsk();
    if (!entry.outcome) await nextChange(entry.events, TERMINAL.longestWaitMs);
    if (entry.outcome instanceof WatchfulError) throw entry.outcome;
    return entry.outcome;
  }

  async answer(ask: string, approval: Approval | undefined, connection?: string): Promise<AskResult> {
    const entry = this.#find(ask, connection);
    if (!approval) {
      this.#refuse(entry, 'The owner refused.');
      return {};
    }
    await this.#parts.access.approvals.verify(entry.action, approval, 'link');
    if (!isWaiting(entry)) throw noSuchAsk();
    entry.approved = true;
    clearTimeout(entry.timer);
    this.#parts.note(entry.asker, { request: 'terminalApproved', subject: subjectOf(entry.action) });
    try {
      const result = await entry.work(() => {
        if (entry.outcome) throw entry.outcome;
      });
      this.#settle(entry, result);
      return result;
    } catch (error) {
      this.#settle(
        entry,
        error instanceof WatchfulError ? error : new WatchfulError('internal', 'The station failed.'),
      );
      throw error;
    }
  }

  callOff(which: (asker: Asker, call: string) => boolean, why: string): void {
    for (const entry of this.#entries.values()) if (which(entry.asker, entry.call)) this.#refuse(entry, why);
  }

  #waiting(connection?: string): Entry[] {
    const ofConnection = ({ asker }: Entry): boolean => connection === undefined || asker.connection === connection;
    return [...this.#entries.values()].filter(isWaiting).filter(ofConnection);
  }

  #find(ask: string, connection?: string): Entry {
    const entry = this.#waiting(connection).find(({ action }) => action.ask === ask);
    if (!entry) throw noSuchAsk();
    return entry;
  }

  #describe({ action, asker, lapsesMs }: Entry): Ask {
    const url = this.#parts.cloudUrl() + signPath(this.#parts.access.identity.station, asker.connection, action.ask);
    return { action, url, leftMs: Math.max(0, Math.round(lapsesMs - performance.now())) };
  }

  #refuse(entry: Entry, reason: string): void {
    if (entry.outcome) return;
    const subject = subjectOf(entry.action);
    this.#parts.note(entry.asker, { request: 'terminalRefused', subject, outcome: 'refused', reason });
    this.#settle(entry, new WatchfulError('forbidden', reason));
  }

  #settle(entry: Entry, outcome: AskResult | WatchfulError): void {
    clearTimeout(entry.timer);
    entry.outcome ??= outcome;
    entry.timer = setTimeout(() => this.#entries.delete(entry.action.ask), OUTCOME_MS).unref();
    entry.events.emit('change');
  }
}

function subjectOf(action: AskedAction): string {
  return action.reason ? `${headlineOf(action)}: ${action.reason}` : headlineOf(action);
}

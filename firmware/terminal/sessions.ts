import { WatchfulError } from '../protocol/errors.ts';
import { formatTime } from '../protocol/fields.ts';
import { newId } from '../protocol/grant-secrets.ts';
import { type Endpoint, noSuchSession, type TerminalNotice } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { addressOf } from '../protocol/terminal-words.ts';
import type { Asker, TerminalParts } from './parts.ts';
import { Session } from './session.ts';
import { openShell } from './ssh.ts';

/** An ended session can still be read, by its client and by the owner, until it is this old or this far down. */
const ENDED_KEPT_MS = 60 * 60_000;
const ENDED_KEPT = 16;

export function isSameClient(a: Asker, b: Asker): boolean {
  return a.connection === b.connection && a.client === b.client;
}

/** Every session of the station, each with the client that it belongs to. */
export class Sessions {
  readonly #parts: TerminalParts;
  readonly #notify: (asker: Asker, notice: TerminalNotice) => void;
  readonly #askers = new Map<Session, Asker>();
  readonly #ended = new Map<Session, NodeJS.Timeout>();

  constructor(parts: TerminalParts, notify: (asker: Asker, notice: TerminalNotice) => void) {
    this.#parts = parts;
    this.#notify = notify;
  }

  /** One client's, or all. */
  list(asker?: Asker): Session[] {
    return [...this.#askers].flatMap(([session, own]) => (!asker || isSameClient(asker, own) ? [session] : []));
  }

  find(sessionId: string, asker?: Asker): Session {
    const session = this.list(asker).find(({ facts }) => facts.sessionId === sessionId.toLowerCase());
    if (!session) throw noSuchSession();
    if (asker) session.noteUse();
    return session;
  }

  requireRoom(): void {
    if (this.#askers.size - this.#ended.size < TERMINAL.openSessions) return;
    throw new WatchfulError('limit', `A station has at most ${TERMINAL.openSessions} open sessions. Close one first.`);
  }

  async open(asker: Asker, endpoint: Endpoint, reason: string, stillWanted: () => void): Promise<Session> {
    const { store, network, access, times, clock, note } = this.#parts;
    const shell = await openShell(endpoint, store.get().key?.privateKey ?? '', network);
    try {
      stillWanted();
      this.requireRoom();
    } catch (error) {
      shell.client.destroy();
      throw error;
    }
    const { id: endpointId, label } = endpoint;
    const sessionId = `${access.identity.station}-${newId()}`;
    const createdAt = formatTime(Math.round(clock()));
    const facts = { sessionId, endpointId, label, agent: asker.name, source: 'mcp', reason, createdAt } as const;
    const session: Session = new Session(facts, shell, {
      idleMs: times.idleMs,
      notify: (notice) => this.#notify(asker, notice),
      onEnd: (detail) => {
        note(asker, { request: 'terminalClosed', subject: `${label}: ${detail}` });
        this.#keepAWhile(session);
      },
    });
    this.#askers.set(session, asker);
    note(asker, { request: 'terminalOpened', subject: `${label} (${addressOf(endpoint)})` });
    return session;
  }

  end(which: (asker: Asker, session: Session) => boolean, why: string): void {
    for (const [session, asker] of this.#askers) if (which(asker, session)) session.end(why);
  }

  #keepAWhile(session: Session): void {
    this.#ended.set(session, setTimeout(() => this.#forget(session), ENDED_KEPT_MS).unref());
    for (const old of [...this.#ended.keys()].slice(0, -ENDED_KEPT)) this.#forget(old);
  }

  #forget(session: Session): void {
    clearTimeout(this.#ended.get(session));
    this.#ended.delete(session);
    this.#askers.delete(session);
  }
}

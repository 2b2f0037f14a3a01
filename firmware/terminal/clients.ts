import { WatchfulError } from '../protocol/errors.ts';
import type { TerminalNotice } from '../protocol/terminal.ts';
import { Asks } from './asks.ts';
import { Mailbox } from './mailbox.ts';
import type { Asker, TerminalParts } from './parts.ts';
import { isSameClient, Sessions } from './sessions.ts';

/** Of one connection. */
const MOST_CLIENTS = 64;

const keyOf = ({ connection, client }: Asker): string => `${connection} ${client}`;

/** The MCP clients that the station knows of, with what each has asked for, has open, and is yet to be told. */
export class Clients {
  readonly asks: Asks;
  readonly sessions: Sessions;
  readonly #known = new Map<string, { asker: Asker; mailbox: Mailbox }>();

  constructor(parts: TerminalParts) {
    this.asks = new Asks(parts);
    this.sessions = new Sessions(parts, (asker, notice) => this.notify(asker, notice));
  }

  notify(asker: Asker, notice: TerminalNotice): void {
    this.mailboxOf(asker)?.post(notice);
  }

  mailboxOf(asker: Asker): Mailbox | undefined {
    return this.#known.get(keyOf(asker))?.mailbox;
  }

  admit(asker: Asker): Mailbox {
    const known = this.mailboxOf(asker);
    if (known) return known;
    this.#makeRoomFor(asker);
    const mailbox = new Mailbox(() => this.disconnect(asker));
    this.#known.set(keyOf(asker), { asker, mailbox });
    return mailbox;
  }

  disconnect(asker: Asker): void {
    this.dismiss((other) => isSameClient(asker, other), 'The assistant disconnected.');
  }

  /** Ends what these clients have open or have asked for. Their streams stay, and hear of it. */
  stop(which: (asker: Asker) => boolean, why: string): void {
    this.asks.callOff(which, why);
    this.sessions.end(which, why);
  }

  dismiss(which: (asker: Asker) => boolean, why: string): void {
    this.stop(which, why);
    for (const [key, { asker, mailbox }] of this.#known) {
      if (!which(asker)) continue;
      mailbox.close();
      this.#known.delete(key);
    }
  }

  #makeRoomFor({ connection }: Asker): void {
    const others = [...this.#known.values()].filter(({ asker }) => asker.connection === connection);
    if (others.length < MOST_CLIENTS) return;
    const unused = others.find(
      ({ asker, mailbox }) => !mailbox.hasStream && !this.sessions.list(asker).some(({ isOpen }) => isOpen),
    );
    if (!unused) throw new WatchfulError('limit', `A connection has at most ${MOST_CLIENTS} clients at once.`);
    this.disconnect(unused.asker);
  }
}

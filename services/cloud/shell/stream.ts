// A client's server-sent stream. It is fed by asking each station, again and again, for that client's next notices.
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { RequestOutput } from '../../../firmware/protocol/requests.ts';
import type { TerminalNotice } from '../../../firmware/protocol/terminal.ts';
import { TERMINAL } from '../../../firmware/protocol/terminal-limits.ts';
import type { Connection } from '../parts.ts';
import type { ShellParts, Target } from './parts.ts';

/** Of one connection, on one replica. */
const MOST_STREAMS = 64;
const COMMENT_EVERY_MS = 15_000;
const RETRY_MS = 1000;
/** A client that lets this much pile up is not reading. */
const UNSENT_BYTES = 256 * 1024;

type Open = RequestOutput<'awaitNotices'>['open'];

class Stream {
  readonly #parts: ShellParts;
  readonly #response: ServerResponse;
  readonly #connection: string;
  readonly #identity: { client: string; streamMs: number };
  #ended = false;
  #restarting = false;

  constructor(parts: ShellParts, response: ServerResponse, { id, stations }: Connection, client: string) {
    this.#parts = parts;
    this.#response = response;
    this.#connection = id;
    this.#identity = { client, streamMs: performance.timeOrigin + performance.now() };
    // Proxies cut a response that stays silent.
    const comments = setInterval(() => this.#write(':\n\n'), COMMENT_EVERY_MS);
    response.on('close', () => {
      this.#ended = true;
      clearInterval(comments);
      const leaving = { ...this.#identity, restarting: this.#restarting };
      for (const { id, key } of stations) parts.stations.call(id, key, 'leaveTerminals', leaving).catch(() => {});
    });
    this.#write(`retry: ${RETRY_MS}\n\n`);
    void Promise.allSettled(stations.map((station) => this.#follow(station))).then(() => this.end());
  }

  end({ restarting = false } = {}): void {
    this.#restarting ||= restarting;
    this.#ended = true;
    this.#response.end();
  }

  #write(text: string): void {
    if (this.#response.writableLength > UNSENT_BYTES) this.#response.destroy();
    else if (!this.#ended) this.#response.write(text);
  }

  #send(notice: TerminalNotice): void {
    this.#write(`event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...notice })}\n\n`);
  }

  /** For sessions whose end the station cannot tell of itself. */
  #sendEnds(sessions: Open, status: string, detail: string): void {
    for (const session of sessions) this.#send({ method: 'session_status', params: { ...session, status, detail } });
  }

  async #follow({ id, key }: Target): Promise<void> {
    let open: Open = [];
    let got: string | undefined;
    let heardMs = performance.now();
    while (!this.#ended) {
      try {
        const reply = await this.#parts.stations.call(id, key, 'awaitNotices', { ...this.#identity, got });
        if (reply.replaced) return this.end();
        for (const notice of reply.notices) this.#send(notice);
        const known = [...reply.open, ...reply.notices.map(({ params }) => params)].map((each) => each?.sessionId);
        const lost = open.filter(({ sessionId }) => !known.includes(sessionId));
        this.#sendEnds(lost, 'errored', 'The station restarted, or lost touch with this client.');
        [open, got, heardMs] = [reply.open, reply.batch, performance.now()];
      } catch (error) {
        const refused = (error as WatchfulError).code === 'unauthorized';
        if (refused) this.#sendEnds(open.splice(0), 'closed', (error as Error).message);
        else if (performance.now() - heardMs > TERMINAL.silenceMs) {
          this.#sendEnds(open.splice(0), 'errored', 'The station cannot be reached.');
        }
        if (!(await this.#mayGoOn(id))) return;
      }
    }
  }

  /** Waits for the next try, and through a pause. False once the connection has lost this station. */
  async #mayGoOn(station: string): Promise<boolean> {
    for (let waitMs = RETRY_MS; ; waitMs = 3 * RETRY_MS) {
      await sleep(waitMs, undefined, { ref: false });
      const connection = this.#ended
        ? undefined
        : await this.#parts.access.connectionOfDevice(station, this.#connection);
      if (!connection?.paused) return connection !== undefined;
    }
  }
}

/** The streams that this replica holds. */
export class Streams {
  readonly #parts: ShellParts;
  readonly #held = new Map<string, Set<Stream>>();

  constructor(parts: ShellParts) {
    this.#parts = parts;
  }

  open(connection: Connection, client: string, reply: FastifyReply): void {
    const held = this.#held.get(connection.id) ?? new Set();
    if (held.size >= MOST_STREAMS) {
      throw new WatchfulError('limit', `A connection has at most ${MOST_STREAMS} streams. Close a client first.`);
    }
    reply.headers({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' }).hijack();
    if (reply.raw.destroyed) return;
    const response = reply.raw.writeHead(200, reply.getHeaders() as Record<string, string>);
    const stream = new Stream(this.#parts, response, connection, client);
    this.#held.set(connection.id, held.add(stream));
    response.on('close', () => {
      held.delete(stream);
      if (held.size === 0) this.#held.delete(connection.id);
    });
  }

  /** Their clients then open them again, on another replica. */
  endAll(): void {
    for (const held of this.#held.values()) for (const stream of held) stream.end({ restarting: true });
  }
}

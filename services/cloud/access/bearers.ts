import { LRUCache } from 'lru-cache';
import { AGENT_KEY_PREFIX, hashOf } from '../../../firmware/protocol/grant-secrets.ts';
import type { CloudParts } from '../parts.ts';
import type { Connections, KnownConnection } from './connections.ts';

/** Its message is the account whose connections have changed. */
export const ACCESS_CHANGED = 'access-changed';
/** How long a replica that missed that message goes on relaying. The station refuses at once in any case. */
const TRUST_MS = 15_000;
const NOTE_USE_EVERY_MS = 10 * 60_000;

interface Known {
  connection: KnownConnection;
  untilMs: number;
  /** How many changes had been heard of before it was read. */
  changes: number;
}

/** Finds the connection behind an access token or an agent key. Every call needs it, so it is mostly remembered. */
export class Bearers {
  readonly #parts: CloudParts;
  readonly #connections: Connections;
  readonly #known = new LRUCache<string, Known>({ max: 10_000 });
  readonly #lastChange = new LRUCache<string, number>({ max: 100_000, ttl: 4 * TRUST_MS });
  #changes = 0;

  constructor(parts: CloudParts, connections: Connections) {
    this.#parts = parts;
    this.#connections = connections;
    parts.bus.subscribe(ACCESS_CHANGED, (account) => this.#lastChange.set(account, ++this.#changes));
  }

  async find(bearer: string): Promise<KnownConnection | undefined> {
    const hash = hashOf(bearer);
    const nowMs = this.#parts.clock();
    const known = this.#known.get(hash);
    const changed = known && (this.#lastChange.get(known.connection.account) ?? 0) > known.changes;
    if (known && known.untilMs > nowMs && !changed) return known.connection;

    const changes = this.#changes;
    const { connection, expiresMs = Infinity } = bearer.startsWith(AGENT_KEY_PREFIX)
      ? { connection: await this.#connections.findByKey(hash) }
      : await this.#behindToken(hash, nowMs);
    if (!connection) return undefined;
    await this.#noteUse(connection, nowMs);
    const untilMs = Math.min(nowMs + TRUST_MS, expiresMs, connection.expiresMs);
    this.#known.set(hash, { connection, untilMs, changes });
    return connection;
  }

  async #behindToken(hash: string, nowMs: number): Promise<{ connection?: KnownConnection; expiresMs?: number }> {
    const token = await this.#parts.db
      .selectFrom('records')
      .select(['connection', 'expires_ms'])
      .where('model', '=', 'AccessToken')
      .where('hash', '=', hash)
      .where('expires_ms', '>', nowMs)
      .executeTakeFirst();
    if (!token?.connection) return {};
    return { connection: await this.#connections.find(token.connection), expiresMs: token.expires_ms };
  }

  async #noteUse({ id, lastUsedMs = 0 }: KnownConnection, nowMs: number): Promise<void> {
    if (nowMs - lastUsedMs < NOTE_USE_EVERY_MS) return;
    await this.#parts.db.updateTable('connections').set({ used_ms: nowMs }).where('id', '=', id).execute();
  }
}

import { isPaused } from '../../../firmware/protocol/grant.ts';
import type { CloudParts, Connection } from '../parts.ts';
import type { Secrets } from '../storage/secrets.ts';
import type { ConnectionKind } from './tables.ts';

export type KnownConnection = Connection & { kind: ConnectionKind; lastUsedMs?: number };
export type NewConnection = Pick<KnownConnection, 'id' | 'account' | 'kind' | 'name' | 'level'> & { keyHash?: string };

/** The cloud's mirror of what the stations have granted. */
export class Connections {
  readonly #parts: CloudParts;
  readonly #secrets: Secrets;

  constructor(parts: CloudParts) {
    this.#parts = parts;
    this.#secrets = parts.secrets.for('station keys');
  }

  /** Returns false if the id is taken. */
  async add({ keyHash, ...connection }: NewConnection): Promise<boolean> {
    const { numInsertedOrUpdatedRows } = await this.#parts.db
      .insertInto('connections')
      .values({ ...connection, key_hash: keyHash, created_ms: this.#parts.clock() })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows === 1n;
  }

  async grant(connection: string, station: string, issued: { device: string; key: string; expiresMs: number }) {
    const times = { created_ms: this.#parts.clock(), expires_ms: issued.expiresMs };
    await this.#parts.db
      .insertInto('grants')
      .values({ connection, station, device: issued.device, sealed_key: this.#secrets.seal(issued.key), ...times })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async find(id: string): Promise<KnownConnection | undefined> {
    return (await this.#live((query) => query.where('connections.id', '=', id)))[0];
  }

  async findByKey(hash: string): Promise<KnownConnection | undefined> {
    return (await this.#live((query) => query.where('key_hash', '=', hash)))[0];
  }

  /** Each lists only this station, and is paused if this station is. */
  ofStation(station: string, device?: string): Promise<KnownConnection[]> {
    return this.#live((query) =>
      query.where('grants.station', '=', station).$if(!!device, (all) => all.where('device', '=', device ?? '')),
    );
  }

  ofAccount(account: string): Promise<KnownConnection[]> {
    return this.#live((query) => query.where('connections.account', '=', account));
  }

  /** Each lists only the stations on which it ends by then. */
  expiring(beforeMs: number): Promise<KnownConnection[]> {
    return this.#live((query) => query.where('expires_ms', '<', beforeMs));
  }

  async #live(narrow: (query: LiveGrants) => LiveGrants): Promise<KnownConnection[]> {
    const rows = await narrow(liveGrants(this.#parts)).execute();
    return [...Map.groupBy(rows, ({ id }) => id).values()].map((grants) => {
      const { id, account, kind, name, level, used_ms } = grants[0] as (typeof rows)[number];
      return {
        ...{ id, account, kind, name, level, lastUsedMs: used_ms ?? undefined },
        paused: grants.every(isPairingPaused),
        expiresMs: Math.min(...grants.map((grant) => grant.expires_ms)),
        stations: grants.map(({ station, device, sealed_key }) => ({
          id: station,
          device,
          key: this.#secrets.open(sealed_key),
        })),
      };
    });
  }
}

type LiveGrants = ReturnType<typeof liveGrants>;

function liveGrants({ db, clock }: CloudParts) {
  return db
    .selectFrom('connections')
    .innerJoin('grants', 'grants.connection', 'connections.id')
    .innerJoin('pairings', 'pairings.station', 'grants.station')
    .select(['connections.id', 'connections.account', 'kind', 'name', 'level', 'used_ms'])
    .select(['grants.station', 'device', 'sealed_key', 'expires_ms', 'paused_ms', 'resumed_ms'])
    .whereRef('pairings.account', '=', 'connections.account')
    .where('expires_ms', '>', clock())
    .orderBy('connections.created_ms');
}

export function isPairingPaused({ paused_ms, resumed_ms }: { paused_ms: number; resumed_ms: number }): boolean {
  return isPaused({ pausedMs: paused_ms, resumedMs: resumed_ms });
}

// Which replica holds each station's link, and since when it has been online or offline.
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { StationDetails } from '../../../firmware/protocol/link-handshake.ts';
import type { StationState } from '../parts.ts';
import type { CloudDatabase } from '../storage/database.ts';
import { UNSYNCED } from '../storage/sqlite.ts';

declare module '../storage/database.ts' {
  interface Tables {
    stations: {
      id: string;
      /** Pinned by the first link, since an id is too short to rule out a second key. */
      public_key: string;
      name: string;
      timezone: string;
      /** Null while the station is offline. */
      replica: string | null;
      since_ms: number;
      /** The start of an outage that people were told of, until the station has recorded its end. */
      announced_ms: number | null;
      /** Until then one replica is announcing the outage, and the others leave it alone. */
      claimed_until_ms: number | null;
    };
    replicas: { id: string; seen_ms: number };
  }
}

export async function createStationTables(db: CloudDatabase): Promise<void> {
  await db.schema
    .createTable('stations')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('public_key', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('timezone', 'text', (column) => column.notNull())
    .addColumn('replica', 'text')
    .addColumn('since_ms', 'bigint', (column) => column.notNull())
    .addColumn('announced_ms', 'bigint')
    .addColumn('claimed_until_ms', 'bigint')
    .execute();
  await db.schema.createIndex('stations_by_replica').on('stations').column('replica').execute();
  await db.schema
    .createTable('replicas')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('seen_ms', 'bigint', (column) => column.notNull())
    .execute();
}

export interface Arrival {
  /** Where the station's last link was, if that one has not been seen to end. */
  earlierReplica: string | null;
  announcedMs: number | null;
  offlineSinceMs?: number;
}

export class Presence {
  readonly #db: CloudDatabase;
  readonly replica: string;

  constructor(db: CloudDatabase, replica: string) {
    this.#db = db;
    this.replica = replica;
  }

  async arrive(id: string, publicKey: string, { name, timezone }: StationDetails, nowMs: number): Promise<Arrival> {
    const before = await this.#db
      .selectFrom('stations')
      .select(['replica', 'since_ms'])
      .where('id', '=', id)
      .executeTakeFirst();
    const here = { name, timezone, replica: this.replica, since_ms: nowMs, claimed_until_ms: null };
    const row = await this.#db
      .insertInto('stations')
      .values({ id, public_key: publicKey, ...here })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(here).where('stations.public_key', '=', publicKey))
      .returning('announced_ms')
      .modifyEnd(UNSYNCED)
      .executeTakeFirst();
    if (!row) throw new WatchfulError('unauthorized', "another station has this one's id, so reset this one");
    const offlineSinceMs = before?.replica === null ? before.since_ms : undefined;
    return { earlierReplica: before?.replica ?? null, announcedMs: row.announced_ms, offlineSinceMs };
  }

  async leave(id: string, sinceMs: number): Promise<void> {
    await this.#offline(sinceMs).where('replica', '=', this.replica).where('id', '=', id).execute();
  }

  /** Marks as offline every station of one replica, or of all. */
  async abandon(sinceMs: number, replica?: string): Promise<void> {
    const update = this.#offline(sinceMs);
    await (replica ? update.where('replica', '=', replica) : update.where('replica', 'is not', null)).execute();
  }

  #offline(sinceMs: number) {
    return this.#db
      .updateTable('stations')
      .set({ replica: null, since_ms: Math.round(sinceMs) })
      .modifyEnd(UNSYNCED);
  }

  async change(id: string, change: Partial<StationDetails & { announced_ms: null }>): Promise<void> {
    await this.#db.updateTable('stations').set(change).where('id', '=', id).execute();
  }

  async replicaOf(id: string): Promise<string | null> {
    const row = await this.#db.selectFrom('stations').select('replica').where('id', '=', id).executeTakeFirst();
    return row?.replica ?? null;
  }

  async describe(ids: readonly string[]): Promise<StationState[]> {
    if (ids.length === 0) return [];
    const rows = await this.#db.selectFrom('stations').selectAll().where('id', 'in', ids).orderBy('name').execute();
    return rows.map(({ id, name, timezone, replica, since_ms }) => ({
      id,
      name,
      timezone,
      online: replica !== null,
      sinceMs: since_ms,
    }));
  }
}

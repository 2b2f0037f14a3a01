// Keeps the cloud's picture of a station in step with the station. What a station says counts only for its own account.
import { createHmac } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { AccessState } from '../../../firmware/protocol/grant-messages.ts';
import type { CloudParts, SendToStation } from '../parts.ts';
import type { Tables } from '../storage/database.ts';
import { ACCESS_CHANGED } from './bearers.ts';
import type { Connections } from './connections.ts';
import { addTombstones, endConnection, endPairing, endProofs, endSession, tombstonesOf } from './endings.ts';

export type Pairing = Selectable<Tables['pairings']>;

export class Mirror {
  readonly #parts: CloudParts;
  readonly #connections: Connections;
  readonly #ownStation: string | undefined;
  readonly #codeSecret: Buffer;

  constructor(parts: CloudParts, connections: Connections, ownStation?: string) {
    this.#parts = parts;
    this.#connections = connections;
    this.#ownStation = ownStation;
    this.#codeSecret = parts.secrets.derive('codes');
  }

  pairingOf(station: string): Promise<Pairing | undefined> {
    return this.#parts.db.selectFrom('pairings').selectAll().where('station', '=', station).executeTakeFirst();
  }

  /** Replaces any pairing that the station had. */
  async pair(station: string, id: string, account: string): Promise<Pairing> {
    const earlier = await this.pairingOf(station);
    if (earlier && earlier.id !== id) await endPairing(this.#parts, earlier);
    const row = { station, id, account, created_ms: this.#parts.clock(), paused_ms: 0, resumed_ms: 0, passkeys: '' };
    const insert = this.#parts.db.insertInto('pairings').values(row);
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
    return row;
  }

  /** A code is short enough to be found from a plain hash, so the database holds a keyed one. */
  #keyed(codeHash: string): string {
    return createHmac('sha256', this.#codeSecret).update(codeHash).digest('base64url');
  }

  async stationWithCode(codeHash: string): Promise<string | undefined> {
    const query = this.#parts.db.selectFrom('codes').select('station').where('hash', '=', this.#keyed(codeHash));
    return (await query.executeTakeFirst())?.station;
  }

  /** A station that cannot be reached merges when it next links. */
  async tell(stations: Iterable<string>): Promise<void> {
    await Promise.allSettled([...new Set(stations)].map((station) => this.merge(station)));
  }

  async merge(station: string, send: SendToStation = this.#parts.stations.to(station)): Promise<AccessState> {
    const askedMs = this.#parts.clock();
    const known = await this.pairingOf(station);
    const sent = await tombstonesOf(this.#parts, station);
    const state = await send('mergeAccess', { tombstones: sent, pausedMs: known?.paused_ms ?? 0 });
    await this.#noteCode(station, state.codeHash);

    let pairing = known;
    if (known && (known.id !== state.pairing || state.tombstones.includes(known.id))) {
      await endPairing(this.#parts, known);
      pairing = undefined;
    }
    if (!pairing && station === this.#ownStation && state.pairing && !state.tombstones.includes(state.pairing)) {
      pairing = await this.pair(station, state.pairing, `own-${station}`);
    }
    if (!pairing) return state;
    const others = await this.#takeTombstones(pairing, [...new Set(state.tombstones).difference(new Set(sent))]);
    const changes = [await this.#takeState(pairing, state), await this.#takeConnections(pairing, state, askedMs)];
    if (changes.includes(true)) await this.#parts.bus.publish(ACCESS_CHANGED, pairing.account);
    // Not awaited: two stations that are linking at once would wait for each other.
    void this.tell(others.filter((other) => other !== station));
    return state;
  }

  async #noteCode(station: string, codeHash: string | undefined): Promise<void> {
    const { db } = this.#parts;
    const hash = codeHash && this.#keyed(codeHash);
    const stored = await db.selectFrom('codes').select('hash').where('station', '=', station).executeTakeFirst();
    if (stored?.hash === hash) return;
    if (!hash) return void (await db.deleteFrom('codes').where('station', '=', station).execute());
    const insert = db.insertInto('codes').values({ station, hash });
    await insert.onConflict((conflict) => conflict.column('station').doUpdateSet({ hash })).execute();
  }

  /** Returns the stations that now have something to hear. */
  async #takeTombstones({ station, account }: Pairing, ids: string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const affected = await endProofs(this.#parts, account, ids);
    const grants = this.#parts.db.selectFrom('grants').select('connection').where('station', '=', station);
    for (const { connection } of await grants.where('device', 'in', ids).execute()) {
      affected.push(...(await endConnection(this.#parts, connection)));
    }
    const browsers = this.#parts.db.selectFrom('browsers').select('session').where('station', '=', station);
    for (const { session } of await browsers.where('device', 'in', ids).execute()) {
      affected.push(...(await endSession(this.#parts, session)));
    }
    // Last, so that a merge that was cut short finds them new again.
    await addTombstones(this.#parts, station, ids);
    return affected;
  }

  async #takeState(pairing: Pairing, { pausedMs, resumedMs, passkeys }: AccessState): Promise<boolean> {
    const update = this.#parts.db.updateTable('pairings').where('station', '=', pairing.station);
    const pinned = passkeys.join(' ');
    if (pinned !== pairing.passkeys) await update.set({ passkeys: pinned }).execute();
    if (pausedMs === pairing.paused_ms && resumedMs === pairing.resumed_ms) return false;
    // Replies can overtake each other, so neither time ever goes back.
    await update.set({ paused_ms: pausedMs }).where('paused_ms', '<', pausedMs).execute();
    await update.set({ resumed_ms: resumedMs }).where('resumed_ms', '<', resumedMs).execute();
    return true;
  }

  async #takeConnections({ station, account }: Pairing, state: AccessState, askedMs: number): Promise<boolean> {
    const { db } = this.#parts;
    const grants = await db.selectFrom('grants').selectAll().where('station', '=', station).execute();
    let changed = false;
    for (const grant of grants) {
      const listed = state.connections.find(({ id }) => id === grant.device);
      const expiresMs = listed?.expiresMs ?? Math.min(grant.expires_ms, askedMs);
      if (expiresMs === grant.expires_ms || (!listed && grant.created_ms >= askedMs)) continue;
      const row = db.updateTable('grants').where('station', '=', station).where('connection', '=', grant.connection);
      await row.set({ expires_ms: expiresMs }).execute();
      changed = true;
    }
    for (const { id: device, expiresMs, agentKey } of state.connections) {
      if (!agentKey || grants.some((grant) => grant.device === device)) continue;
      if ((await tombstonesOf(this.#parts, station)).includes(device)) continue;
      // The station's id is part of the connection's, so that no station can name another's.
      const id = `${station}-${device}`;
      const { name, hash: keyHash, key } = agentKey;
      await this.#connections.add({ id, account, kind: 'agentKey', name, level: 'ask', keyHash });
      await this.#connections.grant(id, station, { device, key, expiresMs });
    }
    return changed;
  }
}

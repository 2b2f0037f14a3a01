// Ending access needs no proof. Each ending leaves tombstones, which the stations take in now or when they return.
import { DAY_MS } from '../../../firmware/protocol/grant.ts';
import { MOST_TOMBSTONES } from '../../../firmware/protocol/grant-messages.ts';
import type { CloudParts } from '../parts.ts';
import { ACCESS_CHANGED } from './bearers.ts';

/** A station whose clock jumped forward takes its connections for expired, and has them back when it is put right. */
const KEEP_EXPIRED_MS = 30 * DAY_MS;

export async function tombstonesOf({ db }: CloudParts, station: string): Promise<string[]> {
  const query = db.selectFrom('tombstones').select('id').where('station', '=', station).orderBy('at_ms', 'desc');
  return (await query.limit(MOST_TOMBSTONES).execute()).map(({ id }) => id);
}

export async function addTombstones({ db, clock }: CloudParts, station: string, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await db
    .insertInto('tombstones')
    .values(ids.map((id) => ({ station, id, at_ms: clock() })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const latest = db.selectFrom('tombstones').select('id').where('station', '=', station).orderBy('at_ms', 'desc');
  const ofStation = db.deleteFrom('tombstones').where('station', '=', station);
  await ofStation.where('id', 'not in', latest.limit(2 * MOST_TOMBSTONES)).execute();
}

export async function stationsOf({ db }: CloudParts, account: string): Promise<string[]> {
  const rows = await db.selectFrom('pairings').select('station').where('account', '=', account).execute();
  return rows.map(({ station }) => station);
}

/** Ends a connection on all its stations, and returns them. */
export async function endConnection(parts: CloudParts, id: string): Promise<string[]> {
  const { db, bus } = parts;
  const grants = await db.selectFrom('grants').select(['station', 'device']).where('connection', '=', id).execute();
  for (const { station, device } of grants) await addTombstones(parts, station, [device]);
  const ended = await db.deleteFrom('connections').where('id', '=', id).returning('account').executeTakeFirst();
  await db.deleteFrom('grants').where('connection', '=', id).execute();
  await db.deleteFrom('records').where('connection', '=', id).execute();
  if (ended) await bus.publish(ACCESS_CHANGED, ended.account);
  return grants.map(({ station }) => station);
}

/** Ends a session and its browser's devices. Returns the stations that have to hear of it. */
export async function endSession(parts: CloudParts, hash: string): Promise<string[]> {
  const { db } = parts;
  const browsers = await db.selectFrom('browsers').selectAll().where('session', '=', hash).execute();
  for (const { station, device } of browsers) await addTombstones(parts, station, [device]);
  await db.deleteFrom('sessions').where('hash', '=', hash).execute();
  await db.deleteFrom('browsers').where('session', '=', hash).execute();
  return browsers.map(({ station }) => station);
}

/** Ends the account's passkeys among these ids, and the sessions that any of them opened. Returns whom to tell. */
export async function endProofs(parts: CloudParts, account: string, ids: string[]): Promise<string[]> {
  const { db } = parts;
  const passkeys = db.selectFrom('passkeys').select('id').where('account', '=', account).where('id', 'in', ids);
  const removed = (await passkeys.execute()).map(({ id }) => id);
  const affected = removed.length > 0 ? await stationsOf(parts, account) : [];
  for (const station of affected) await addTombstones(parts, station, removed);
  const sessions = db.selectFrom('sessions').select('hash').where('account', '=', account).where('proof', 'in', ids);
  for (const { hash } of await sessions.execute()) affected.push(...(await endSession(parts, hash)));
  for (const id of removed) await db.deleteFrom('passkeys').where('id', '=', id).execute();
  return affected;
}

/** Connections go on with their other stations. */
export async function endPairing(parts: CloudParts, { station, id }: { station: string; id: string }): Promise<void> {
  const { db, bus } = parts;
  await addTombstones(parts, station, [id]);
  const pairing = db.deleteFrom('pairings').where('station', '=', station).where('id', '=', id);
  const ended = await pairing.returning('account').executeTakeFirst();
  if (!ended) return;
  await db.deleteFrom('grants').where('station', '=', station).execute();
  await db.deleteFrom('browsers').where('station', '=', station).execute();
  await bus.publish(ACCESS_CHANGED, ended.account);
}

export async function pauseAll({ db, bus, clock }: CloudParts, account: string): Promise<void> {
  const pairings = await db.selectFrom('pairings').selectAll().where('account', '=', account).execute();
  for (const { station, paused_ms, resumed_ms } of pairings) {
    const pausedMs = Math.max(clock(), paused_ms, resumed_ms + 1);
    await db.updateTable('pairings').set({ paused_ms: pausedMs }).where('station', '=', station).execute();
  }
  await bus.publish(ACCESS_CHANGED, account);
}

/** Deletes what has run out. */
export async function sweep(parts: CloudParts, nowMs: number): Promise<void> {
  const { db } = parts;
  await db.deleteFrom('records').where('expires_ms', '<', nowMs).execute();
  await db.deleteFrom('sessions').where('expires_ms', '<', nowMs).execute();
  await db.deleteFrom('browsers').where('session', 'not in', db.selectFrom('sessions').select('hash')).execute();
  const kept = db
    .selectFrom('grants')
    .select('connection')
    .where('expires_ms', '>', nowMs - KEEP_EXPIRED_MS);
  const old = db
    .selectFrom('connections')
    .select('id')
    .where('created_ms', '<', nowMs - DAY_MS);
  for (const { id } of await old.where('id', 'not in', kept).execute()) {
    await endConnection(parts, id);
  }
}

// A station that has lost its power or its internet cannot say so, so the cloud does.
import { offlineAlert, utcMinute } from '../../../firmware/protocol/link-outage.ts';
import type { AlertNotice } from '../../../firmware/protocol/requests-alerts.ts';
import type { Tables } from '../storage/database.ts';
import { type AlertParts, tellConnection } from './dispatch.ts';
import type { Household } from './household.ts';

type Station = Tables['stations'];

/** If the replica that is announcing an outage dies, another takes over after this long. */
const CLAIM_MS = 60_000;
const STATIONS_AT_ONCE = 200;

async function announce(parts: AlertParts, household: Household, station: Station): Promise<void> {
  const { db, access, publicUrl } = parts;
  const { id, name, since_ms: sinceMs } = station;
  const connections = await access.connectionsOf(id);
  if (connections.length === 0 && !(await access.accountOf(id))) {
    // Anyone can dial, so a station that belongs to nobody is forgotten.
    await db.deleteFrom('stations').where('id', '=', id).where('replica', 'is', null).execute();
    return;
  }
  const { id: alert, kind, headline, detail } = offlineAlert(station, sinceMs);
  const notice: AlertNotice = {
    type: 'watchful.alert',
    // The hub keeps the sequences. It takes a time in their place as "the alerts since then".
    id: `${id}:${sinceMs}`,
    station: { id, name },
    ts: sinceMs / 1000,
    time: utcMinute(sinceMs),
    camera: '',
    kind,
    severity: '',
    headline,
    detail,
    link: `${publicUrl}/app/`,
    clip_available: false,
    connection: '',
  };
  await Promise.all([
    household.tell(id, { alert, notice }),
    ...connections.map((each) => tellConnection(parts, each, id, notice)),
  ]);
  await db
    .updateTable('stations')
    .set({ claimed_until_ms: null })
    .where('id', '=', id)
    .where('announced_ms', '=', sinceMs)
    .execute();
}

/** Raises `station_offline`, once, for each station that has been away for `offlineAfterMs`. */
export async function announceOutages(parts: AlertParts, household: Household, offlineAfterMs: number): Promise<void> {
  const { db, clock } = parts;
  for (;;) {
    const nowMs = clock();
    const due = db
      .selectFrom('stations')
      .select('id')
      .where('replica', 'is', null)
      .where('since_ms', '<=', nowMs - offlineAfterMs)
      .where((is) => is.or([is('announced_ms', 'is', null), is('claimed_until_ms', '<', nowMs)]));
    const ids = (await due.limit(STATIONS_AT_ONCE).execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    const claimed = await db
      .updateTable('stations')
      .set((row) => ({ announced_ms: row.ref('since_ms'), claimed_until_ms: nowMs + CLAIM_MS }))
      .where('id', 'in', ids)
      .where('id', 'in', due)
      // PostgreSQL checks only the row's own columns again after waiting for another replica's claim.
      .where('replica', 'is', null)
      .where((is) => is.or([is('claimed_until_ms', 'is', null), is('claimed_until_ms', '<', nowMs)]))
      .returningAll()
      .execute();
    await Promise.all(claimed.map((station) => announce(parts, household, station)));
  }
}

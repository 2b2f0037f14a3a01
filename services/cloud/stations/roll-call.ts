// A replica that is killed marks nothing as offline, so the others do it once its heartbeat has stopped.
import type { CloudDatabase } from '../storage/database.ts';
import type { Links } from './links.ts';
import type { Presence } from './presence.ts';

export const ROLL_CALL_MS = 5000;
const DEAD_AFTER_MS = 30_000;

export async function answerRollCall(
  db: CloudDatabase,
  presence: Presence,
  links: Links,
  nowMs: number,
): Promise<void> {
  const { replica } = presence;
  const beat = await db.updateTable('replicas').set({ seen_ms: nowMs }).where('id', '=', replica).executeTakeFirst();
  if (beat.numUpdatedRows === 0n) {
    // This replica is new, or was taken for dead. Its stations count as offline until they dial again.
    links.dropAll();
    await db.insertInto('replicas').values({ id: replica, seen_ms: nowMs }).execute();
  }
  const dead = await db
    .selectFrom('replicas')
    .selectAll()
    .where('seen_ms', '<', nowMs - DEAD_AFTER_MS)
    .execute();
  for (const { id, seen_ms } of dead) {
    await presence.abandon(seen_ms, id);
    await db.deleteFrom('replicas').where('id', '=', id).execute();
  }
}

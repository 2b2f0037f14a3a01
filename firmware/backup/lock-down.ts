import { withDatabase } from './database-copy.ts';

/**
 * For an older copy of who has access, which knows nothing of what was turned off since: ends the owner's sessions,
 * and pauses every connection until the owner has looked at them.
 */
export function lockDown(accessDatabase: string): void {
  withDatabase(accessDatabase, (db) => {
    db.exec(`DELETE FROM devices WHERE level = 'owner'`);
    db.prepare('UPDATE station SET paused_ms = max(?, resumed_ms + 1)').run(Date.now());
  });
}

// Each receiver counts its alerts, and catches up by the last number that it saw, so no number may be used twice.
import type { Database } from '../system/database.ts';

/** An alert that cannot be counted, in the cloud or on a full disk, has the time in milliseconds as its number. */
export const FIRST_TIME_SEQUENCE = 1e12;

/** SQL for the number after which a new receiver begins. */
export const FIRST_SEQUENCE = `coalesce((SELECT sequence FROM receivers WHERE id = ''), 0)`;

/** For a history that has gone back to an earlier state: counts on from the time in seconds, which no count has reached. */
export function skipUsedNumbers(db: Database): void {
  db.exec(
    `INSERT OR IGNORE INTO receivers VALUES ('', 0, 0); UPDATE receivers SET sequence = max(sequence, unixepoch())`,
  );
}

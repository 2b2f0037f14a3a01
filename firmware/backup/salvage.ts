import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { skipUsedNumbers } from '../alerts/numbering.ts';
import { HISTORY_MIGRATIONS } from '../history/schema.ts';
import { Database } from '../system/database.ts';
import { isSound } from './database-copy.ts';

/** `series` fills itself from `moments`. Emptying `alerts` empties `deliveries`, so that comes last. */
const TABLES = [
  'station',
  'cameras',
  'moments',
  'coverage',
  'taught',
  'files',
  'shown',
  'alerts',
  'receivers',
  'deliveries',
];

/**
 * Brings a history up to date with whatever can still be read of a damaged one, and returns whether that was every
 * moment. If not, no coverage is taken: watched time without its moments would read as "nobody was there".
 */
export function salvageHistory(damagedPath: string, intoPath: string): boolean {
  const into = new Database(intoPath, { migrations: HISTORY_MIGRATIONS });
  try {
    const isWhole = ['moments', 'alerts'].every((table) => isReadable(damagedPath, table));
    into.transaction(() => {
      for (const table of TABLES) {
        const whole = isReadable(damagedPath, table);
        if ((table === 'coverage' && !(whole && isWhole)) || (table === 'station' && !whole)) continue;
        if (whole) into.exec(`DELETE FROM ${table}`);
        copyRows(damagedPath, into, table);
      }
      skipUsedNumbers(into);
    });
    return isWhole;
  } finally {
    into.close();
  }
}

function isReadable(path: string, table: string): boolean {
  try {
    return isSound(path, { quick: true, table });
  } catch {
    // The table itself may be gone.
    return false;
  }
}

function copyRows(damagedPath: string, into: Database, table: string): void {
  for (const row of readableRows(damagedPath, table)) {
    const values = Object.values(row) as (string | number | null)[];
    into.run(`INSERT OR REPLACE INTO ${table} VALUES (${values.map(() => '?').join()})`, ...values);
  }
}

/** Reads from both ends up to the damage, and skips what lies between. */
function* readableRows(path: string, table: string): Generator<Record<string, SQLInputValue>> {
  for (const order of ['', 'ORDER BY rowid DESC']) {
    const db = new DatabaseSync(path);
    try {
      yield* db.prepare(`SELECT * FROM ${table} NOT INDEXED ${order}`).iterate();
      return;
    } catch {
      // That is as far as this end goes.
    } finally {
      db.close();
    }
  }
}

import { once } from 'node:events';
import { globSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Worker } from 'node:worker_threads';
import { syncToDisk } from '../system/folders.ts';

export const ACCESS_FILE = 'access.db';
/** How the names of a database's files end. They must be moved or removed together. */
export const DATABASE_ENDS = ['-wal', '-shm', ''];

/** The databases of a data folder, by their paths inside it. `cloud` is that of `watchful up`. */
export function databasesIn(dataFolder: string): string[] {
  return globSync(['*.db', 'cloud/*.db'], { cwd: dataFolder }).sort();
}

/** Whether SQLite has found the file itself to be at fault, rather than the disk or another program. */
export function isDamage(error: unknown): boolean {
  return [11, 26].includes(((error as { errcode?: number }).errcode ?? 0) & 0xff);
}

export function withDatabase<Result>(path: string, work: (db: DatabaseSync) => Result): Result {
  const db = new DatabaseSync(path, { timeout: 5000 });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** Checks a whole database, or one of its tables. The `quick` check does not compare the indexes with their tables. */
export function isSound(path: string, { quick = false, table = '' } = {}): boolean {
  const check = `PRAGMA ${quick ? 'quick_check' : 'integrity_check'}(${table ? `"${table}"` : 1})`;
  try {
    return withDatabase(path, (db) => Object.values(db.prepare(check).get() ?? {})[0] === 'ok');
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/** Copies a database as it is at one instant, even while it is in use. The copy appears whole or not at all. */
export function copyDatabase(from: string, to: string): void {
  const draft = `${to}.draft`;
  mkdirSync(dirname(to), { recursive: true });
  rmSync(draft, { force: true });
  try {
    withDatabase(from, (db) => db.prepare('VACUUM INTO ?').run(draft));
    syncToDisk(draft);
    renameSync(draft, to);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same on another thread, so that a large one holds up no question and no alert. */
export async function copyDatabaseAside(from: string, to: string): Promise<void> {
  await once(new Worker(new URL(import.meta.resolve('#dist/database-copy.js')), { workerData: { from, to } }), 'exit');
}

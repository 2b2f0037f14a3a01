import { once } from 'node:events';
import { closeSync, fsyncSync, globSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Worker } from 'node:worker_threads';

export const HISTORY_FILE = 'history.db';
export const ACCESS_FILE = 'access.db';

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

/** Checks a whole database, or one of its tables. */
export function isSound(path: string, table?: string): boolean {
  const check = `PRAGMA quick_check(${table === undefined ? 1 : `"${table}"`})`;
  try {
    return withDatabase(path, (db) => db.prepare(check).get()?.quick_check === 'ok');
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
    const descriptor = openSync(draft, 'r');
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(draft, to);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same on another thread, so that a large one holds up no question and no alert. */
export async function copyDatabaseAside(from: string, to: string): Promise<void> {
  await once(new Worker(new URL(import.meta.resolve('#dist/database-copy.js')), { workerData: { from, to } }), 'exit');
}

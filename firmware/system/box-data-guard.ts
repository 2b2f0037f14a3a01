// A new version may migrate the data and then fail, and the old one refuses formats that it does not know.
// So the data is copied before a trial, and after a roll-back each file whose format has moved on is put back.
// The others are left as they are, and keep what happened during the trial.
import { copyFileSync, existsSync, globSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { lastGoodPath, syncToDisk } from './folders.ts';

const [COPIES, UNFINISHED, SET_ASIDE] = ['before-update', 'before-update.part', 'rolled-back'];

/** `cloud` is that of a hub which serves MCP itself. */
const storedIn = (folder: string): string[] => globSync('{,cloud/}*.{json,db}', { cwd: folder });

/** Undefined for a file that is missing or cannot be read. */
function formatOf(path: string): unknown {
  let db: DatabaseSync | undefined;
  try {
    if (path.endsWith('.json')) return JSON.parse(readFileSync(path, 'utf8')).format ?? 0;
    if (!existsSync(path)) return undefined;
    db = new DatabaseSync(path);
    // The cloud lists its migrations in a table.
    const isCloud = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'kysely_migration'").get();
    const query = isCloud ? 'SELECT count(*) AS user_version FROM kysely_migration' : 'PRAGMA user_version';
    return db.prepare(query).get()?.user_version;
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
}

function copy(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
  syncToDisk(to);
}

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

/** Copies that outlived their trial would be put back after a later update's roll-back, over newer data. */
export function dropCopies(dataFolder: string): void {
  const [copies, unfinished] = [join(dataFolder, COPIES), join(dataFolder, UNFINISHED)];
  remove(unfinished);
  if (existsSync(copies)) renameSync(copies, unfinished);
  syncToDisk(dataFolder);
  remove(unfinished);
}

/** The hub must not be running. */
export function copyData(dataFolder: string): void {
  dropCopies(dataFolder);
  remove(join(dataFolder, SET_ASIDE));
  const unfinished = join(dataFolder, UNFINISHED);
  mkdirSync(unfinished);
  for (const name of storedIn(dataFolder)) {
    // Opening and closing a database also folds its write-ahead log into it.
    if (formatOf(join(dataFolder, name)) !== undefined) copy(join(dataFolder, name), join(unfinished, name));
  }
  renameSync(unfinished, join(dataFolder, COPIES));
  syncToDisk(dataFolder);
}

/**
 * Returns the names of the files that were put back, or that only the new version had. The new version's go to the
 * folder `rolled-back`. After a power cut it carries on where it was.
 */
export function restoreData(dataFolder: string): string[] {
  const copies = join(dataFolder, COPIES);
  const names = new Set(existsSync(copies) ? [...storedIn(copies), ...storedIn(dataFolder)] : []);
  const moved = [...names].filter((name) => formatOf(join(dataFolder, name)) !== formatOf(join(copies, name)));
  for (const name of moved) {
    const [path, aside] = [join(dataFolder, name), join(dataFolder, SET_ASIDE, name)];
    mkdirSync(dirname(aside), { recursive: true });
    if (existsSync(path)) renameSync(path, aside);
    for (const stale of [`${path}-wal`, `${path}-shm`, lastGoodPath(dataFolder, name)]) remove(stale);
    // A link needs no room, and appears whole.
    if (existsSync(join(copies, name))) linkSync(join(copies, name), path);
  }
  dropCopies(dataFolder);
  return moved;
}

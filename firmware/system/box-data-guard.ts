// A new version may migrate the data and then fail, and the old one refuses formats that it does not know.
// So the data is copied before a trial, and after a roll-back each file whose format has moved on is put back.
// The others are left as they are, and keep what happened during the trial.
import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

const COPIES = 'before-update';

/** Undefined for a file that is missing or cannot be read. */
function formatOf(path: string): unknown {
  let db: DatabaseSync | undefined;
  try {
    if (path.endsWith('.json')) return JSON.parse(readFileSync(path, 'utf8')).format ?? 0;
    db = existsSync(path) ? new DatabaseSync(path) : undefined;
    return db?.prepare('PRAGMA user_version').get()?.user_version;
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
}

function flush(path: string): void {
  const file = openSync(path, 'r');
  fsyncSync(file);
  closeSync(file);
}

export function dropCopies(dataFolder: string): void {
  for (const name of [COPIES, `${COPIES}.part`]) rmSync(join(dataFolder, name), { recursive: true, force: true });
}

/** The hub must not be running. */
export function copyData(dataFolder: string): void {
  dropCopies(dataFolder);
  const part = join(dataFolder, `${COPIES}.part`);
  mkdirSync(part);
  for (const name of readdirSync(dataFolder).filter((name) => /\.(json|db)$/.test(name))) {
    // Opening and closing a database also folds its write-ahead log into it.
    if (formatOf(join(dataFolder, name)) === undefined) continue;
    copyFileSync(join(dataFolder, name), join(part, name));
    flush(join(part, name));
  }
  renameSync(part, join(dataFolder, COPIES));
  flush(dataFolder);
}

/** Returns the names of the files that were put back. The newer ones stay beside them, as `NAME.rolled-back`. */
export function restoreData(dataFolder: string): string[] {
  const copies = join(dataFolder, COPIES);
  const names = existsSync(copies) ? readdirSync(copies) : [];
  const moved = names.filter((name) => formatOf(join(dataFolder, name)) !== formatOf(join(copies, name)));
  for (const name of moved) {
    const path = join(dataFolder, name);
    if (existsSync(path)) renameSync(path, `${path}.rolled-back`);
    for (const log of ['-wal', '-shm']) rmSync(path + log, { force: true });
    renameSync(join(copies, name), path);
  }
  flush(dataFolder);
  dropCopies(dataFolder);
  return moved;
}

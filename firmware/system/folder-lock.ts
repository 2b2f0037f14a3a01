import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { WatchfulError } from '../protocol/errors.ts';

const SQLITE_BUSY = 5;

/** Keeps a second hub off a data folder. It is SQLite's file lock, which the system releases if the hub dies. */
export function lockDataFolder(dataFolder: string): () => void {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  // SQLite would not say why it cannot write there.
  accessSync(dataFolder, constants.W_OK);
  const lock = new DatabaseSync(join(dataFolder, 'hub.lock'));
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new WatchfulError(
      'unavailable',
      `A hub is already running on ${dataFolder}. Stop it, or choose another folder with --data.`,
    );
  }
  return () => lock.close();
}

import { closeSync, fsyncSync, mkdirSync, openSync, statfsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

/** Holds what can be fetched or built again: Node, the models and the demo footage. */
export function cacheFolder(): string {
  return process.env.WATCHFUL_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'watchful');
}

export function defaultDataFolder(): string {
  return process.env.WATCHFUL_DATA ?? join(process.env.XDG_DATA_HOME ?? join(homedir(), '.local', 'share'), 'watchful');
}

export function diskSpace(folder: string): { freeBytes: number; totalBytes: number } {
  const { bavail, blocks, bsize } = statfsSync(folder);
  return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
}

/** Makes a file's contents, or a folder's names, survive a power cut. */
export function syncToDisk(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const LAST_GOOD_FOLDER = 'last-good';
export const DAMAGED_FOLDER = 'damaged';

/** Where the copy lies that takes the place of a file of the data folder, if that is damaged. */
export function lastGoodPath(dataFolder: string, file: string): string {
  return join(dataFolder, LAST_GOOD_FOLDER, file);
}

/** A new place at which to keep a damaged file. */
export function damagedPath(dataFolder: string, file: string): string {
  mkdirSync(join(dataFolder, DAMAGED_FOLDER), { recursive: true });
  return join(dataFolder, DAMAGED_FOLDER, `${new Date().toISOString().replaceAll(':', '')}-${basename(file)}`);
}

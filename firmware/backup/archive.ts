// A backup is a tar file of the data folder, with each database copied as it was at one instant.
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { CERTIFICATE_FILE } from '../system/certificate.ts';
import { copyDatabaseAside, databasesIn } from './database-copy.ts';

export const BACKUP_FORMAT = 1;
export const MANIFEST_FILE = 'watchful-backup.json';
export const FILES_FOLDER = 'media';
/** tar would read 16 MiB at a time, and several such pieces wait to be collected. */
const PIECE_BYTES = 64 * 1024;

/** Besides the databases. The rest of a data folder is made again, or belongs to the machine rather than the station. */
const STATION_FILES = ['settings.json', CERTIFICATE_FILE, 'taught', 'cloud'];

export function belongsInBackup(name: string): boolean {
  return [...STATION_FILES, FILES_FOLDER].includes(name) || name.endsWith('.db');
}

/** The backup's bytes. It works while a hub runs on the folder. `files` adds the pictures and clips. */
export function backUp(dataFolder: string, { files }: { files: boolean }): Readable {
  return Readable.from(pack(dataFolder, files), { objectMode: false });
}

async function* pack(dataFolder: string, files: boolean): AsyncGenerator<Uint8Array> {
  const { create } = await import('tar');
  const staged = join(dataFolder, `backing-up-${process.pid}-${Date.now()}`);
  mkdirSync(staged);
  try {
    for (const name of readdirSync(dataFolder).filter((each) => STATION_FILES.includes(each))) {
      const filter = (path: string): boolean => !/\.db(-wal|-shm)?$/.test(path);
      cpSync(join(dataFolder, name), join(staged, name), { recursive: true, filter });
    }
    for (const file of databasesIn(dataFolder)) await copyDatabaseAside(join(dataFolder, file), join(staged, file));
    const names = readdirSync(staged);
    writeFileSync(join(staged, MANIFEST_FILE), JSON.stringify({ format: BACKUP_FORMAT, made: new Date() }));
    if (files) symlinkSync(join(dataFolder, FILES_FOLDER), join(staged, FILES_FOLDER));
    // A disk of their own has a lost+found, which only root can read.
    const filter = (path: string): boolean => !/^media\/(incoming|lost\+found)$/.test(path);
    const all = [MANIFEST_FILE, ...(files ? [FILES_FOLDER] : []), ...names];
    yield* create({ cwd: staged, follow: true, portable: true, filter, maxReadSize: PIECE_BYTES }, all);
  } finally {
    rmSync(staged, { recursive: true, force: true });
  }
}

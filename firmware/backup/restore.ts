// A backup is unpacked and checked beside the data, and takes its place when a hub next starts.
import { copyFileSync, existsSync, globSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { openAccessDatabase } from '../access/schema.ts';
import { skipUsedNumbers } from '../alerts/numbering.ts';
import { HISTORY_FILE, openHistoryDatabase } from '../history/schema.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { LAST_GOOD_FOLDER, syncToDisk } from '../system/folders.ts';
import { Settings } from '../system/settings.ts';
import { BACKUP_FORMAT, belongsInBackup, FILES_FOLDER, MANIFEST_FILE } from './archive.ts';
import { ACCESS_FILE, DATABASE_ENDS, databasesIn, isSound, withDatabase } from './database-copy.ts';
import { lockDown } from './lock-down.ts';

const STAGED = 'restoring';
/** Holds what the latest restore replaced. */
const REPLACED = 'replaced';
/** The settings that say who has access: the pairing, the logins of the broker, and terminal sessions. */
const ACCESS_SECTIONS = ['cloud', 'mqttCameras', 'homeAssistant', 'terminal'];
const NOT_A_BACKUP = 'That is not a whole Watchful backup. Choose a file that "watchful backup" or the app made.';

/** `paused` says that the backup is another station's, whose connections come back paused. */
export async function stageRestore(dataFolder: string, backup: Readable): Promise<{ paused: boolean }> {
  const { extract } = await import('tar');
  const draft = join(dataFolder, `${STAGED}.draft`);
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  try {
    const filter = (_: string, entry: object): boolean => /^(File|Directory)$/.test((entry as { type: string }).type);
    await extract({ input: backup, cwd: draft, strict: true, preserveOwner: false, filter }).catch((cause) => {
      throw cause.tarCode && !cause.syscall ? new WatchfulError('invalid', NOT_A_BACKUP, { cause }) : cause;
    });
    check(draft);
    const paused = protectAccess(dataFolder, draft);
    // After a power cut, a file that was moved into place before it reached the disk would be empty.
    for (const name of globSync('**', { cwd: draft, exclude: [FILES_FOLDER] })) syncToDisk(join(draft, name));
    rmSync(join(dataFolder, STAGED), { recursive: true, force: true });
    rmSync(join(dataFolder, REPLACED), { recursive: true, force: true });
    renameSync(draft, join(dataFolder, STAGED));
    return { paused };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** 0 if the manifest is missing or cannot be read. */
function formatIn(folder: string): number {
  try {
    return Number(JSON.parse(readFileSync(join(folder, MANIFEST_FILE), 'utf8')).format);
  } catch {
    return 0;
  }
}

function check(folder: string): void {
  const databases = databasesIn(folder);
  const format = formatIn(folder);
  if (format > BACKUP_FORMAT) {
    throw new WatchfulError('invalid', 'That backup was made by a newer Watchful. Update Watchful to restore it.');
  }
  if (!format || !databases.includes(HISTORY_FILE)) throw new WatchfulError('invalid', NOT_A_BACKUP);
  if (!databases.every((file) => isSound(join(folder, file)))) {
    throw new WatchfulError('invalid', 'That backup is damaged. Choose another.');
  }
  // Opening each refuses one that a newer Watchful wrote.
  const history = openHistoryDatabase(folder);
  skipUsedNumbers(history);
  history.close();
  if (databases.includes(ACCESS_FILE)) openAccessDatabase(folder).close();
  new Settings(folder);
}

function identityIn(folder: string): unknown {
  const path = join(folder, ACCESS_FILE);
  if (!existsSync(path) || !isSound(path)) return undefined;
  return withDatabase(path, (db) => db.prepare('SELECT hex(private_key) AS key FROM station').get()?.key);
}

/** A restore revives nothing. On its own station, access stays as it is now; on another, it comes back paused. */
function protectAccess(dataFolder: string, staged: string): boolean {
  const identity = identityIn(staged);
  if (identity !== undefined && identity !== identityIn(dataFolder)) {
    lockDown(join(staged, ACCESS_FILE));
    return true;
  }
  for (const name of [ACCESS_FILE, 'cloud']) rmSync(join(staged, name), { recursive: true, force: true });
  new Settings(staged).takeSections(new Settings(dataFolder), ACCESS_SECTIONS);
  return false;
}

/** Run before a hub opens its data. Cut short, it goes on at the next start. Returns whether there was a restore. */
export function applyRestore(dataFolder: string): boolean {
  const staged = join(dataFolder, STAGED);
  if (!existsSync(staged)) return false;
  const replaced = join(dataFolder, REPLACED);
  mkdirSync(replaced, { recursive: true });
  rmSync(join(dataFolder, LAST_GOOD_FOLDER), { recursive: true, force: true });
  for (const name of readdirSync(staged).filter(belongsInBackup)) {
    if (name === FILES_FOLDER) {
      moveFiles(join(staged, name), join(dataFolder, name));
      continue;
    }
    for (const part of DATABASE_ENDS.map((end) => name + end).filter((each) => existsSync(join(dataFolder, each)))) {
      rmSync(join(replaced, part), { recursive: true, force: true });
      renameSync(join(dataFolder, part), join(replaced, part));
    }
    renameSync(join(staged, name), join(dataFolder, name));
  }
  rmSync(staged, { recursive: true });
  return true;
}

/** One at a time, since a card may have no room for a second copy of them all. */
function moveFiles(from: string, to: string): void {
  for (const name of globSync('*/*', { cwd: from })) {
    mkdirSync(dirname(join(to, name)), { recursive: true });
    try {
      renameSync(join(from, name), join(to, name));
    } catch (error) {
      // The pictures and clips may be on a disk of their own.
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      copyFileSync(join(from, name), join(to, name));
      rmSync(join(from, name));
    }
  }
}

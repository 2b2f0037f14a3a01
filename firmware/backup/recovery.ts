import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HISTORY_FILE } from '../history/schema.ts';
import { DAMAGED_FOLDER, damagedPath, LAST_GOOD_FOLDER, lastGoodPath, syncToDisk } from '../system/folders.ts';
import { ACCESS_FILE, DATABASE_ENDS, databasesIn, isSound } from './database-copy.ts';
import { lockDown } from './lock-down.ts';
import { salvageHistory } from './salvage.ts';

const THOROUGH_BYTES = 32_000_000;

/** Beside the copy of who has access: one that may lack the latest change. */
export function outdatedPath(dataFolder: string): string {
  return lastGoodPath(dataFolder, `${ACCESS_FILE}.outdated`);
}

const checkedPath = (dataFolder: string): string => join(dataFolder, 'history.checked');
const suspectPath = (dataFolder: string): string => join(dataFolder, 'check-databases');

function historyStamp(dataFolder: string): string {
  const stats = ['', '-wal'].map((end) => statSync(join(dataFolder, HISTORY_FILE + end), { throwIfNoEntry: false }));
  return stats.map((file) => file?.size && `${file.size} ${file.mtimeMs}`).join();
}

/** Notes that the history was closed properly, which spares the next start from reading all of it. */
export function noteCleanClose(dataFolder: string): void {
  writeFileSync(checkedPath(dataFolder), historyStamp(dataFolder));
}

/** Has the next start check every database thoroughly, however large it is and however it was closed. */
export function noteDamage(dataFolder: string): void {
  writeFileSync(suspectPath(dataFolder), '');
}

/** Run before a hub opens its data. Keeps each damaged database aside, and puts its last good copy in its place. */
export function recoverDatabases(dataFolder: string, trouble: (text: string) => void): void {
  const checked = checkedPath(dataFolder);
  const isSuspect = existsSync(suspectPath(dataFolder));
  const historyIsChecked =
    !isSuspect && existsSync(checked) && readFileSync(checked, 'utf8') === historyStamp(dataFolder);
  for (const file of new Set([...databasesIn(dataFolder), ...databasesIn(join(dataFolder, LAST_GOOD_FOLDER))])) {
    const path = join(dataFolder, file);
    if (file === HISTORY_FILE && historyIsChecked) continue;
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    // No camera is watched meanwhile, so a large file gets the quick check.
    const quick = size > THOROUGH_BYTES && !isSuspect;
    // To SQLite an empty file is a sound, new database.
    if (size === 0 ? existsSync(path) && existsSync(lastGoodPath(dataFolder, file)) : !isSound(path, { quick })) {
      trouble(`${file} was damaged, and is kept in the folder "${DAMAGED_FOLDER}". ${recover(dataFolder, file)}`);
    }
  }
  writeFileSync(checked, '');
  rmSync(suspectPath(dataFolder), { force: true });
}

/** Returns what came of it, in words for the owner. */
function recover(dataFolder: string, file: string): string {
  const path = join(dataFolder, file);
  const kept = damagedPath(dataFolder, file);
  const latest = lastGoodPath(dataFolder, file);
  const copies = file === ACCESS_FILE ? [latest, outdatedPath(dataFolder)] : [latest];
  const copy = copies.find((candidate) => existsSync(candidate) && isSound(candidate));
  const draft = `${path}.draft`;
  // SQLite would apply the log of an attempt that was cut short to whatever file has its name.
  for (const end of DATABASE_ENDS) rmSync(draft + end, { force: true });
  if (copy) copyFileSync(copy, draft);
  if (copy && copy !== latest) lockDown(draft);
  const isWhole = file === HISTORY_FILE && salvageHistory(path, draft);
  if (existsSync(draft)) syncToDisk(draft);
  for (const end of DATABASE_ENDS) if (existsSync(path + end)) renameSync(path + end, kept + end);
  if (existsSync(draft)) renameSync(draft, path);

  if (isWhole) return 'Every moment in it could be saved.';
  if (file === HISTORY_FILE) return 'What could be saved is back, and the time that was lost counts as a gap.';
  if (!copy) return 'There was no good copy, so it has started empty.';
  if (copy === latest) return 'Its last good copy is in use.';
  return 'An older copy is in use, so all connections are paused. Check them under Connected agents.';
}

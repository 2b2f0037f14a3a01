import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAMAGED_FOLDER, damagedPath, LAST_GOOD_FOLDER, lastGoodPath } from '../system/folders.ts';
import { ACCESS_FILE, databasesIn, HISTORY_FILE, isSound } from './database-copy.ts';
import { lockDown } from './lock-down.ts';
import { salvageHistory } from './salvage.ts';

/** Beside the copy of who has access: one that may lack the latest change. */
export function outdatedPath(dataFolder: string): string {
  return lastGoodPath(dataFolder, `${ACCESS_FILE}.outdated`);
}

const checkedPath = (dataFolder: string): string => join(dataFolder, 'history.checked');

function historyStamp(dataFolder: string): string {
  const stats = ['', '-wal'].map((end) => statSync(join(dataFolder, HISTORY_FILE + end), { throwIfNoEntry: false }));
  return stats.map((file) => file?.size && `${file.size} ${file.mtimeMs}`).join();
}

/** Notes that the history was closed properly, which spares the next start from reading all of it. */
export function noteCleanClose(dataFolder: string): void {
  if (existsSync(checkedPath(dataFolder))) writeFileSync(checkedPath(dataFolder), historyStamp(dataFolder));
}

/** Has the next start check the history, however it was closed. */
export function forgetCheck(dataFolder: string): void {
  rmSync(checkedPath(dataFolder), { force: true });
}

/** Run before a hub opens its data. Keeps each damaged database aside, and puts its last good copy in its place. */
export function recoverDatabases(dataFolder: string, trouble: (text: string) => void): void {
  const checked = checkedPath(dataFolder);
  const historyIsChecked = existsSync(checked) && readFileSync(checked, 'utf8') === historyStamp(dataFolder);
  for (const file of new Set([...databasesIn(dataFolder), ...databasesIn(join(dataFolder, LAST_GOOD_FOLDER))])) {
    const path = join(dataFolder, file);
    if (file === HISTORY_FILE && historyIsChecked) continue;
    // To SQLite an empty file is a sound, new database.
    const isEmpty = !statSync(path, { throwIfNoEntry: false })?.size;
    if (isEmpty ? existsSync(path) && existsSync(lastGoodPath(dataFolder, file)) : !isSound(path)) {
      trouble(`${file} was damaged, and is kept in the folder "${DAMAGED_FOLDER}". ${recover(dataFolder, file)}`);
    }
  }
  writeFileSync(checked, '');
}

/** Returns what came of it, in words for the owner. */
function recover(dataFolder: string, file: string): string {
  const path = join(dataFolder, file);
  const kept = damagedPath(dataFolder, file);
  const latest = lastGoodPath(dataFolder, file);
  const copies = file === ACCESS_FILE ? [latest, outdatedPath(dataFolder)] : [latest];
  const copy = copies.find((candidate) => existsSync(candidate) && isSound(candidate));
  const draft = `${path}.draft`;
  rmSync(draft, { force: true });
  if (copy) copyFileSync(copy, draft);
  if (copy && copy !== latest) lockDown(draft);
  const isWhole = file === HISTORY_FILE && salvageHistory(path, draft);
  for (const end of ['-wal', '-shm', '']) if (existsSync(path + end)) renameSync(path + end, kept + end);
  if (existsSync(draft)) renameSync(draft, path);

  if (isWhole) return 'Every moment in it could be saved.';
  if (file === HISTORY_FILE) return 'What could be saved is back, and the time that was lost counts as a gap.';
  if (!copy) return 'There was no good copy, so it has started empty.';
  if (copy === latest) return 'Its last good copy is in use.';
  return 'An older copy is in use, so all connections are paused. Check them under Connected agents.';
}

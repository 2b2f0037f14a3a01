import { globSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { History } from '../history/store.ts';
import { recoverCertificate } from '../system/certificate.ts';
import { lockDataFolder } from '../system/folder-lock.ts';
import { Settings } from '../system/settings.ts';
import { openTimekeeping, type Timekeeping } from '../system/timekeeping.ts';
import { Troubles } from '../system/troubles.ts';
import { LastGoodCopies } from './last-good.ts';
import { noteCleanClose, recoverDatabases } from './recovery.ts';
import { applyRestore } from './restore.ts';

export interface StationData {
  history: History;
  settings: Settings;
  troubles: Troubles;
  lastGood: LastGoodCopies;
  timekeeping: Timekeeping;
}

/** Takes a data folder for one hub, and makes it fit to use: restored if that was asked for, and repaired if damaged. */
export function openDataFolder(dataFolder: string, log: Logger, started: AsyncDisposableStack): StationData {
  started.defer(lockDataFolder(dataFolder));
  for (const left of globSync('backing-up-*', { cwd: dataFolder })) rmSync(join(dataFolder, left), { recursive: true });
  if (applyRestore(dataFolder)) log.info('The backup has been restored.');
  const troubles = new Troubles(log);
  recoverDatabases(dataFolder, troubles.note);
  recoverCertificate(dataFolder, troubles.note);
  const settings = new Settings(dataFolder, troubles.note);
  troubles.keepIn(settings);

  const history = new History(dataFolder);
  started.defer(() => {
    history.close();
    noteCleanClose(dataFolder);
  });
  const lastGood = new LastGoodCopies(dataFolder, log, troubles.note);
  started.defer(lastGood.close);
  const cutShort = history.db.get<{ toMs: number | null }>('SELECT max(to_ms) AS toMs FROM coverage WHERE open');
  return { history, settings, troubles, lastGood, timekeeping: openTimekeeping(dataFolder, cutShort?.toMs ?? 0) };
}

import { existsSync } from 'node:fs';
import { historyPath } from '../../firmware/history/schema.ts';
import type { CallStation } from '../../firmware/protocol/requests.ts';
import { connectLocally } from '../../firmware/system/local-socket.ts';
import { withRunningHub } from './running-hub.ts';

/** Makes the owner's requests about access, also while the hub is stopped. The cloud hears of them when it next links. */
export async function withStationAccess(
  dataFolder: string,
  work: (call: CallStation, running: boolean) => Promise<unknown>,
): Promise<void> {
  const hub = await connectLocally(dataFolder, 'hub');
  hub?.close();
  if (hub || !existsSync(historyPath(dataFolder)))
    return void (await withRunningHub(dataFolder, (call) => work(call, true)));

  const { openAccess } = await import('../../firmware/access/main.ts');
  const { openDataFolder } = await import('../../firmware/backup/data-folder.ts');
  const log = (await import('./log.ts')).openLog();
  const started = new AsyncDisposableStack();
  try {
    const { history, settings, lastGood, timekeeping } = openDataFolder(dataFolder, log, started);
    const access = openAccess({ dataFolder, history, settings, log, clock: timekeeping.clock.now });
    started.defer(access.close);
    access.connections.onChange(lastGood.accessChanged);
    await work(access.door(access.handlers).local as CallStation, false);
  } finally {
    await started.disposeAsync();
  }
}

import { existsSync } from 'node:fs';
import { historyPath, openHistoryDatabase } from '../../firmware/history/schema.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { connectLocally } from '../../firmware/system/local-socket.ts';

/** Makes the history on disk fit to be read directly: it exists, is migrated, and holds all that a running hub has seen. */
export async function prepareStoredHistory(dataFolder: string): Promise<void> {
  if (!existsSync(historyPath(dataFolder))) {
    throw new WatchfulError('not_found', `There is no history in ${dataFolder}. Name a station's folder with --data.`);
  }
  const hub = await connectLocally(dataFolder, 'hub');
  // Listing the cameras makes the hub write the coverage that it holds in memory.
  if (hub) await hub.call('listCameras', {}).finally(hub.close);
  else openHistoryDatabase(dataFolder).close();
}

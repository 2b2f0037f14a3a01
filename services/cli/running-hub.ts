import { WatchfulError } from '../../firmware/protocol/errors.ts';
import type { CallStation } from '../../firmware/protocol/requests.ts';
import { connectLocally } from '../../firmware/system/local-socket.ts';

/** Makes requests, as the owner, of the hub that is running on this data folder. */
export async function withRunningHub<Result>(
  dataFolder: string,
  work: (call: CallStation) => Promise<Result>,
): Promise<Result> {
  const hub = await connectLocally(dataFolder, 'hub');
  if (!hub) {
    throw new WatchfulError(
      'unavailable',
      `No hub is running on ${dataFolder}. Start one with "watchful up", or name its folder with --data.`,
    );
  }
  try {
    return await work(hub.call as CallStation);
  } finally {
    hub.close();
  }
}

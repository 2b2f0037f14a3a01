import type { CallStation } from '../../firmware/protocol/requests.ts';
import { connectLocally } from '../../firmware/system/local-socket.ts';
import { prepareStoredHistory } from './stored-history.ts';

/** Makes teaching's requests of the running hub or, where there is none, of its folder, so that `replay` can be taught. */
export async function withTeacher<Result>(
  dataFolder: string,
  work: (call: CallStation) => Promise<Result>,
): Promise<Result> {
  const hub = await connectLocally(dataFolder, 'hub');
  if (hub) return await work(hub.call as CallStation).finally(hub.close);
  await prepareStoredHistory(dataFolder);
  const { teachStoppedHub } = await import('../../firmware/vision/teaching/stopped-hub.ts');
  return await teachStoppedHub(dataFolder, work);
}

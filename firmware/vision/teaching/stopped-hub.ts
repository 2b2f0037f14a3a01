import { OWNER } from '../../access/caller.ts';
import { Recorder } from '../../history/recorder.ts';
import { History } from '../../history/store.ts';
import { parseInput, WatchfulError } from '../../protocol/errors.ts';
import type { CallStation } from '../../protocol/requests.ts';
import { teachingRequests } from '../../protocol/requests-teaching.ts';
import { lockDataFolder } from '../../system/folder-lock.ts';
import type { Inference } from '../models/inference.ts';
import { startInference } from '../models/start-inference.ts';
import { startTeaching } from './start.ts';

/** Answers teaching's requests, as the owner's, in this process. There is no live picture. */
export async function teachStoppedHub<Result>(
  dataFolder: string,
  work: (call: CallStation) => Promise<Result>,
): Promise<Result> {
  const unlock = lockDataFolder(dataFolder);
  const history = new History(dataFolder);
  let inference: Inference | undefined;
  try {
    const { handlers } = startTeaching({
      history,
      recorder: new Recorder(history, { live: false }),
      dataFolder,
      clock: Date.now,
      announce() {},
      async study({ picture, ...wanted }) {
        if (!picture)
          throw new WatchfulError(
            'unavailable',
            `No hub is running on ${dataFolder}, so there is no live picture. Start one, or give a picture.`,
          );
        const { decodePicture, study } = await import('./study.ts');
        inference ??= startInference();
        return await study(inference, await decodePicture(picture), wanted);
      },
    });
    const call = async (name: keyof typeof teachingRequests, input: unknown): Promise<unknown> => {
      const owner = {
        id: OWNER,
        name: OWNER,
        level: 'owner',
        cameras: 'all',
        history: history.view('all', Date.now()),
      } as const;
      return await handlers[name](
        parseInput(teachingRequests[name].input, input, 'The request is wrong') as never,
        owner,
      );
    };
    return await work(call as CallStation);
  } finally {
    await inference?.close();
    history.close();
    unlock();
  }
}

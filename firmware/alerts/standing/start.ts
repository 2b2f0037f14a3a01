// Standing requests on a running hub.
import { type Handlers, OWNER } from '../../access/caller.ts';
import type { Recorder } from '../../history/recorder.ts';
import type { LanguageModel } from '../../language-model/start.ts';
import type { answerRequests } from '../../protocol/requests-answers.ts';
import { repeat } from '../../system/repeat.ts';
import { StandingInstructions } from './instructions.ts';
import { PictureChecks } from './picture-checks.ts';
import { StandingStore } from './store.ts';
import { TICK_EVERY_MS, Watcher, type WatcherParts } from './watcher.ts';

interface Parts extends Omit<WatcherParts, 'store' | 'pictures' | 'recorder'> {
  dataFolder: string;
  recorder: Recorder;
  model: Pick<LanguageModel, 'check' | 'state'>;
  livePicture(camera: string): Promise<Uint8Array>;
}

export interface Standing {
  handlers: Omit<Handlers<typeof answerRequests>, 'ask' | 'findMoments'>;
  instructions: StandingInstructions;
  tick(): void;
  close(): void;
}

export function startStanding(parts: Parts): Standing {
  const { dataFolder, recorder, connections, outbox, model, log } = parts;
  const store = new StandingStore(dataFolder);
  const watcher = new Watcher({ ...parts, store, pictures: new PictureChecks(parts) });
  const instructions = new StandingInstructions({
    ...{ store, connections, outbox },
    model: model.state,
    onStart: (request) => watcher.wake(request),
  });

  function followConnections(): void {
    const makers = new Set([OWNER, ...connections.list().map(({ id }) => id)]);
    try {
      for (const request of store.all()) if (!makers.has(request.maker)) store.remove(request);
    } catch (error) {
      // Turning a connection off must not fail for this. Its requests no longer run, and go at the next start.
      log.error(`Removing a standing request failed: ${(error as Error).message}`);
    }
  }
  followConnections();
  connections.onChange(followConnections);
  const observe = watcher.observe.bind(watcher);
  recorder.on('observation', observe);
  const stop = repeat(log, 'Judging standing requests', TICK_EVERY_MS, () => watcher.tick());

  return {
    handlers: {
      startWatching({ request }, caller) {
        recorder.flush();
        return instructions.start(request, caller);
      },
      stopWatching: ({ id }, caller) => instructions.stopById(id, caller),
      listWatches: (_, caller) => instructions.list(caller),
      resumeWatching: ({ id }, caller) => instructions.resume(id, caller),
    },
    instructions,
    tick: () => watcher.tick(),
    close() {
      stop();
      recorder.off('observation', observe);
      store.close();
    },
  };
}

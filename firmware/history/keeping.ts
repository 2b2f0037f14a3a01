import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Handlers } from '../access/caller.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { type historyRequests, Retention } from '../protocol/requests-history.ts';
import type { Clock } from '../system/clock.ts';
import { diskSpace } from '../system/folders.ts';
import { repeat } from '../system/repeat.ts';
import type { Settings } from '../system/settings.ts';
import { ALL_TIME, type Deleting, deleteFiles, deleteMoment, deletePeriod } from './deletion.ts';
import { CHECKPOINT_EVERY_MS, type Recorder } from './recorder.ts';
import { ageing, makeRoom, RETENTION_EVERY_MS } from './retention.ts';
import type { History } from './store.ts';

interface Parts {
  history: History;
  recorder: Recorder;
  settings: Settings;
  clock: Clock;
  log: Logger;
  /** The owner has deleted something. */
  onDeletion?(): void;
}

export interface Keeping {
  handlers: Pick<Handlers<typeof historyRequests>, 'deleteHistory' | 'describeStorage' | 'changeRetention'>;
  close(): void;
}

/** Looks after a running hub's history: recovery after a crash, checkpoints, retention, and the owner's deletions. */
export function startKeeping({ history, recorder, settings, clock, log, onDeletion }: Parts): Keeping {
  for (const { id } of history.view('all', clock()).cameras) history.closeCoverage(id);
  const { incoming, folder } = history.files;
  for (const draft of readdirSync(incoming)) rmSync(join(incoming, draft), { recursive: true, force: true });

  const retention = settings.section('retention', Retention);
  const deleting = (): Deleting => ({ history, recorder, nowMs: clock() });
  const deleteOld = ageing(settings);
  let deletedInLog = false;
  const stops = [
    repeat(log, 'The checkpoint', CHECKPOINT_EVERY_MS, () => {
      makeRoom(history);
      recorder.flush({ durably: true });
      if (deletedInLog) deletedInLog = !history.db.emptyLog();
    }),
    repeat(log, 'Retention', RETENTION_EVERY_MS, () => deleteOld(deleting(), retention.get())),
  ];

  return {
    handlers: {
      async deleteHistory({ moment: id, camera, filesOnly, ...period }, caller) {
        let moments = 0;
        if (id !== undefined) {
          const moment = caller.history.moment(id);
          if (!moment) throw new WatchfulError('not_found', `There is no moment "${id}". It may be deleted already.`);
          if (filesOnly) history.files.remove(id);
          else deleteMoment(deleting(), moment);
          moments = 1;
        } else {
          const span = { fromMs: period.fromMs ?? ALL_TIME.fromMs, toMs: period.toMs ?? ALL_TIME.toMs };
          if (span.toMs <= span.fromMs)
            throw new WatchfulError('invalid', 'The period ends before it begins. Swap its ends.');
          for (const { id } of camera === undefined ? caller.history.cameras : [caller.history.camera(camera)]) {
            moments += await (filesOnly ? deleteFiles(history, id, span) : deletePeriod(deleting(), id, span));
          }
        }
        deletedInLog = !history.db.emptyLog();
        onDeletion?.();
        return { moments };
      },
      describeStorage: () => ({
        retention: retention.get(),
        ...diskSpace(folder),
        fileBytes: history.db.get<{ bytes: number }>('SELECT total(bytes) AS bytes FROM files')?.bytes ?? 0,
      }),
      async changeRetention(wanted) {
        retention.set(wanted);
        await deleteOld(deleting(), wanted);
        return wanted;
      },
    },
    close() {
      for (const stop of stops) stop();
      recorder.close();
    },
  };
}

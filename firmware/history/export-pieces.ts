// The export, in pieces small enough for any way into the station.
import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Handlers } from '../access/caller.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { historyRequests } from '../protocol/requests-history.ts';
import { exportHistory } from './export.ts';
import type { Recorder } from './recorder.ts';

const PIECE_CHARACTERS = 512 * 1024;

interface Exports {
  handlers: Pick<Handlers<typeof historyRequests>, 'getExport'>;
  close(): void;
}

export function startExports({ dataFolder, recorder }: { dataFolder: string; recorder: Recorder }): Exports {
  // Each holds a snapshot of the database open, so one that is abandoned has to be ended.
  const begun = new LRUCache<string, Generator<string>>({
    ...{ max: 4, ttl: 60_000, ttlAutopurge: true, updateAgeOnGet: true },
    dispose: (chunks) => chunks.return(undefined),
  });

  function begin(): string {
    const id = randomUUID();
    recorder.flush();
    begun.set(id, exportHistory(dataFolder));
    return id;
  }

  function getExport({ cursor = begin() }: { cursor?: string }): { lines: string; next?: string } {
    const chunks = begun.get(cursor);
    if (!chunks) throw new WatchfulError('not_found', 'The export was left for too long. Begin it again.');
    let lines = '';
    while (lines.length < PIECE_CHARACTERS) {
      const { done, value } = chunks.next();
      if (done) {
        begun.delete(cursor);
        return { lines };
      }
      lines += value;
    }
    return { lines, next: cursor };
  }

  return { handlers: { getExport }, close: () => begun.clear() };
}

import { z } from 'zod';
import { LIMITS } from '../protocol/limits.ts';
import type { Retention } from '../protocol/requests-history.ts';
import { diskSpace } from '../system/folders.ts';
import type { Settings } from '../system/settings.ts';
import { ALL_TIME, type Deleting, deletePeriod } from './deletion.ts';
import type { FileKind } from './files.ts';
import type { History } from './store.ts';

export const RETENTION_EVERY_MS = 3_600_000;
const DAY_MS = 86_400_000;

/**
 * The time by which things grow old. It follows the clock, but by at most two days in a day of running
 * once the clock has leapt, so that a wrong date deletes nothing and a long time switched off is made up for.
 */
export function nextAgeClock(previousMs: number | undefined, nowMs: number): number {
  if (previousMs === undefined || nowMs - previousMs <= DAY_MS) return nowMs;
  return previousMs + 2 * RETENTION_EVERY_MS;
}

/** Returns the job that deletes what is older than the owner wants kept. It is meant to run hourly. */
export function ageing(settings: Settings): (deleting: Deleting, retention: Retention) => Promise<void> {
  const ageClock = settings.section('ageClock', z.object({ atMs: z.number().optional() }));
  return async (deleting, { wordsDays, filesDays }) => {
    const { history } = deleting;
    const atMs = nextAgeClock(ageClock.get().atMs, deleting.nowMs);
    ageClock.set({ atMs });
    for (const kind of ['clip', 'picture'] as const) {
      while (deleteOldestFiles(history, kind, atMs - filesDays * DAY_MS, 200) > 0) await new Promise(setImmediate);
    }
    history.files.sweep(atMs - filesDays * DAY_MS);
    const old = { fromMs: ALL_TIME.fromMs, toMs: atMs - wordsDays * DAY_MS };
    for (const { id } of history.view('all', atMs).cameras) await deletePeriod(deleting, id, old);
    history.db.run('DELETE FROM alerts WHERE camera IS NULL AND at_ms < ?', old.toMs);
  };
}

/** Deletes the oldest clips, and then pictures, until the room kept for history, alerts and revocations is free. */
export function makeRoom(history: History, freeBytes = (): number => diskSpace(history.files.folder).freeBytes): void {
  for (const kind of ['clip', 'picture'] as const) {
    while (freeBytes() < LIMITS.freeDiskBytes && deleteOldestFiles(history, kind, ALL_TIME.toMs, 1) > 0);
  }
}

function deleteOldestFiles(history: History, kind: FileKind, beforeMs: number, limit: number): number {
  const sql = 'SELECT moment FROM files WHERE kind = ? AND at_ms < ? ORDER BY at_ms LIMIT ?';
  const oldest = history.db.all<{ moment: string }>(sql, kind, beforeMs, limit);
  if (oldest.length === 0) return 0;
  history.db.transaction(() => {
    for (const { moment } of oldest) history.files.remove(moment, kind);
  });
  return oldest.length;
}

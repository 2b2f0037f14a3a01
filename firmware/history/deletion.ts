import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Moment, Span } from '../protocol/history.ts';
import type { Recorder } from './recorder.ts';
import { type MomentRow, momentFromRow } from './rows.ts';
import type { History } from './store.ts';

/** Small enough that questions and alerts never wait long behind a deletion. */
const BATCH_MOMENTS = 500;

export const ALL_TIME: Span = { fromMs: -8.64e15, toMs: 8.64e15 };

export interface Deleting {
  history: History;
  recorder: Recorder;
  nowMs: number;
}

/** Makes the period a gap on one camera, and deletes what was seen in it. Returns how many moments that touched. */
export async function deletePeriod(deleting: Deleting, camera: string, period: Span): Promise<number> {
  const { history, recorder, nowMs } = deleting;
  const span = { fromMs: period.fromMs, toMs: Math.min(period.toMs, nowMs) };
  if (span.fromMs >= span.toMs) return 0;
  recorder.flush();
  // Coverage goes first: interrupted, the deletion must not leave watched time without its moments.
  cutCoverage(history, camera, span);
  history.db.run('DELETE FROM alerts WHERE camera = ? AND at_ms >= ? AND at_ms < ?', camera, span.fromMs, span.toMs);
  const count = await inBatches(history, camera, span, (moment) => cutMoment(deleting, moment, span));
  history.db.run(
    `DELETE FROM series WHERE camera = ? AND NOT EXISTS
     (SELECT 1 FROM moments WHERE camera = series.camera AND label = series.label AND name = series.name)`,
    camera,
  );
  return count;
}

/** Deletes one moment, and makes its time a gap on its camera. */
export function deleteMoment(deleting: Deleting, moment: Moment): void {
  const { history, recorder } = deleting;
  recorder.flush();
  history.db.transaction(() => {
    cutCoverage(history, moment.camera, moment);
    history.db.run('DELETE FROM alerts WHERE moment = ?', moment.id);
    cutMoment(deleting, moment, moment);
  });
}

/** Leaves no trace of a camera that is no longer watched. It goes in one step, so delete a long past first. */
export function eraseCamera({ history, recorder }: Omit<Deleting, 'nowMs'>, camera: string): void {
  const { db } = history;
  recorder.endCoverage(camera);
  db.durably(() => {
    const moments = db.all<{ id: string }>('SELECT id FROM moments WHERE camera = ?', camera);
    for (const { id } of moments) history.removeMoment(id);
    for (const table of ['coverage', 'series', 'taught', 'alerts'])
      db.run(`DELETE FROM ${table} WHERE camera = ?`, camera);
    db.run('DELETE FROM cameras WHERE id = ?', camera);
  });
}

/** Deletes pictures and clips, and keeps the words. */
export function deleteFiles(history: History, camera: string, period: Span): Promise<number> {
  return inBatches(history, camera, period, ({ id }) => history.files.remove(id));
}

/** Acts on each of a camera's moments that touch the span, and returns how many there were. */
async function inBatches(history: History, camera: string, span: Span, act: (moment: Moment) => void): Promise<number> {
  let count = 0;
  const actOn = (rows: MomentRow[]): void => {
    history.db.transaction(() => {
      for (const row of rows) act(momentFromRow(row));
    });
    count += rows.length;
  };
  for (const { label, name, longestMs } of history.view([camera], span.toMs).series()) {
    let after = { from_ms: span.fromMs - longestMs, id: '' };
    for (;;) {
      const batch = history.db.all<MomentRow>(
        `SELECT * FROM moments WHERE camera = ?1 AND label = ?2 AND name = ?3 AND state <> 'open'
         AND from_ms >= ?4 AND (from_ms, id) > (?4, ?5) AND from_ms < ?7 AND (to_ms > ?6 OR from_ms >= ?6)
         ORDER BY from_ms, id LIMIT ${BATCH_MOMENTS}`,
        ...[camera, label, name, after.from_ms, after.id, span.fromMs, span.toMs],
      );
      actOn(batch);
      if (batch.length < BATCH_MOMENTS) break;
      after = batch.at(-1) ?? after;
      await setImmediate();
    }
  }
  actOn(history.db.all(`SELECT * FROM moments WHERE camera = ? AND state = 'open' AND from_ms < ?`, camera, span.toMs));
  return count;
}

/** What lies outside the span stays, since that time is still covered. */
function cutMoment({ history, recorder }: Deleting, moment: Moment, span: Span): void {
  const { id, camera, label, name, state } = moment;
  history.removeMoment(id);
  const before = moment.fromMs < span.fromMs;
  const after = state === 'open' || moment.toMs > span.toMs;
  if (before) {
    const toMs = span.fromMs;
    history.saveMoment({
      id: after ? randomUUID() : id,
      camera,
      label,
      name,
      fromMs: moment.fromMs,
      toMs,
      state: 'lost',
    });
  }
  if (after) {
    history.saveMoment({ id, camera, label, name, fromMs: span.toMs, toMs: Math.max(span.toMs, moment.toMs), state });
  }
  if (state === 'open') recorder.keepDeleted(id, span.toMs);
}

function cutCoverage({ db }: History, camera: string, { fromMs, toMs }: Span): void {
  db.transaction(() => {
    const cut = db.all<Span & { open: number }>(
      'DELETE FROM coverage WHERE camera = ? AND from_ms < ? AND to_ms > ? RETURNING from_ms AS fromMs, to_ms AS toMs, open',
      ...[camera, toMs, fromMs],
    );
    const insert = 'INSERT INTO coverage VALUES (?, ?, ?, ?)';
    for (const span of cut) {
      if (span.fromMs < fromMs) db.run(insert, camera, span.fromMs, fromMs, false);
      if (span.toMs > toMs) db.run(insert, camera, toMs, span.toMs, span.open);
    }
  });
}

import type { Span } from '../protocol/history.ts';
import type { History } from './store.ts';

/** Moves all that was recorded under a wrong clock, from `sinceMs` on. `words` is how an alert's text says a time. */
export function correctTimes(history: History, sinceMs: number, byMs: number, words: (atMs: number) => string): void {
  const { db } = history;
  db.durably(() => {
    const sql = 'DELETE FROM coverage WHERE from_ms >= ? RETURNING camera, from_ms AS fromMs, to_ms AS toMs';
    for (const { camera, fromMs, toMs } of db.all<Span & { camera: string }>(sql, sinceMs)) {
      history.addCoverage(camera, { fromMs: fromMs + byMs, toMs: toMs + byMs });
    }
    db.run('UPDATE moments SET from_ms = from_ms + ?1, to_ms = to_ms + ?1 WHERE from_ms >= ?2', byMs, sinceMs);
    db.run('UPDATE files SET at_ms = at_ms + ? WHERE at_ms >= ?', byMs, sinceMs);
    db.run('UPDATE taught SET since_ms = since_ms + ? WHERE since_ms >= ?', byMs, sinceMs);
    db.run('UPDATE deliveries SET queued_ms = queued_ms + ? WHERE queued_ms >= ?', byMs, sinceMs);
    const alerts = 'SELECT id, at_ms AS atMs FROM alerts WHERE at_ms >= ?';
    for (const { id, atMs } of db.all<{ id: string; atMs: number }>(alerts, sinceMs)) {
      db.run(
        `UPDATE alerts SET at_ms = at_ms + ?1, acknowledged_ms = acknowledged_ms + ?1, resolved_ms = resolved_ms + ?1,
         detail = replace(detail, ?2, ?3) WHERE id = ?4`,
        ...[byMs, words(atMs), words(atMs + byMs), id],
      );
    }
  });
}

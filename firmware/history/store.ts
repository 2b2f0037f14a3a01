import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import type { Alert, Camera, Moment, Span, Station, Taught } from '../protocol/history.ts';
import type { Database } from '../system/database.ts';
import { MomentFiles } from './files.ts';
import { openHistoryDatabase } from './schema.ts';
import { HistoryView } from './view.ts';

export const DEFAULT_STATION_NAME = 'Home';

/** Writes a station's history. Reading goes through `view`. */
export class History {
  readonly db: Database;
  readonly files: MomentFiles;

  constructor(dataFolder: string) {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
    this.db = openHistoryDatabase(dataFolder);
    this.files = new MomentFiles(dataFolder, this.db);
    if (this.db.get('SELECT 1 FROM station')) return;
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    const sql = 'INSERT INTO station SELECT ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM station)';
    this.db.durably(() => this.db.run(sql, randomBytes(6).toString('hex'), DEFAULT_STATION_NAME, timeZone ?? 'UTC'));
  }

  view(cameras: readonly string[] | 'all', asOfMs: number): HistoryView {
    return new HistoryView(this.db, cameras, asOfMs);
  }

  get station(): Station {
    return this.view([], 0).station;
  }

  changeStation({ name, timezone }: Partial<Omit<Station, 'id'>>): void {
    this.db.durably(() =>
      this.db.run('UPDATE station SET name = coalesce(?, name), timezone = coalesce(?, timezone)', name, timezone),
    );
  }

  saveCamera({ id, name, room, outdoor, door }: Camera, removedMs?: number): void {
    const sql = `INSERT INTO cameras VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT DO UPDATE SET name = ?2, room = ?3, outdoor = ?4, door = ?5, removed_ms = ?6`;
    this.db.durably(() => this.db.run(sql, id, name, room, outdoor, door, removedMs));
  }

  knowsCamera(id: string): boolean {
    return this.db.get('SELECT 1 FROM cameras WHERE id = ?', id) !== undefined;
  }

  /** Joins the span with any that it touches. */
  addCoverage(camera: string, span: Span, open = false): void {
    const [fromMs, toMs] = [Math.round(span.fromMs), Math.round(span.toMs)];
    this.db.transaction(() => {
      const touched = this.db.all<Span & { open: number }>(
        `DELETE FROM coverage WHERE camera = ?1 AND to_ms >= ?2 AND from_ms <= ?3
         AND from_ms >= coalesce((SELECT max(from_ms) FROM coverage WHERE camera = ?1 AND from_ms <= ?2), ?2)
         RETURNING from_ms AS fromMs, to_ms AS toMs, open`,
        ...[camera, fromMs, toMs],
      );
      const first = touched.reduce((ms, other) => Math.min(ms, other.fromMs), fromMs);
      const last = touched.reduce((ms, other) => Math.max(ms, other.toMs), toMs);
      this.db.run(
        'INSERT INTO coverage VALUES (?, ?, ?, ?)',
        camera,
        first,
        last,
        open || touched.some((other) => other.open),
      );
    });
  }

  /** The camera's open span has stopped growing. */
  pauseCoverage(camera: string): void {
    this.db.run('UPDATE coverage SET open = 0 WHERE camera = ? AND open', camera);
  }

  /** The camera went blind: whatever was in view is lost from sight where its coverage ends. */
  closeCoverage(camera: string): void {
    this.db.transaction(() => {
      const end = this.db.get<{ toMs: number | null }>(
        'SELECT max(to_ms) AS toMs FROM coverage WHERE camera = ? AND open',
        camera,
      );
      this.pauseCoverage(camera);
      this.db.run(
        `UPDATE moments SET state = 'lost', to_ms = max(to_ms, ?) WHERE camera = ? AND state = 'open'`,
        end?.toMs ?? 0,
        camera,
      );
    });
  }

  saveMoment({ id, camera, label, name, fromMs, toMs, direction, state, box, description }: Moment): void {
    this.db.run(
      `INSERT INTO moments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET label = ?3, name = ?4,
       from_ms = ?5, to_ms = ?6, direction = ?7, state = ?8, box = coalesce(?9, box), description = coalesce(?10, description)`,
      ...[
        id,
        camera,
        label,
        name ?? '',
        Math.round(fromMs),
        Math.round(toMs),
        direction,
        state,
        box && JSON.stringify(box),
        description,
      ],
    );
  }

  /** Removes a moment and its files, and leaves its time covered: for a sighting that was false. */
  removeMoment(id: string): void {
    this.files.remove(id);
    this.db.transaction(() => {
      this.db.run('DELETE FROM shown WHERE moment = ?', id);
      this.db.run('DELETE FROM moments WHERE id = ?', id);
    });
  }

  /** Returns false, and changes nothing, if an alert with this id exists. */
  addAlert(alert: Alert): boolean {
    const { id, camera, kind, atMs, headline, detail, moment, connection, acknowledgedMs, resolvedMs } = alert;
    if (this.db.get('SELECT 1 FROM alerts WHERE id = ?', id)) return false;
    const values = [
      id,
      camera,
      kind,
      Math.round(atMs),
      headline,
      detail,
      moment,
      connection,
      acknowledgedMs,
      resolvedMs,
    ];
    return this.db.run('INSERT INTO alerts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values) > 0;
  }

  /** Teaching a name again on a camera keeps the earlier date. */
  saveTaught({ name, label, cameras, sinceMs }: Taught): void {
    const sql =
      'INSERT INTO taught VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET since_ms = min(since_ms, excluded.since_ms)';
    this.db.transaction(() => {
      for (const camera of cameras) this.db.run(sql, name, camera, label, Math.round(sinceMs));
    });
  }

  close(): void {
    this.db.close();
  }
}

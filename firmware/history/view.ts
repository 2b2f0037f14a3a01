import { WatchfulError } from '../protocol/errors.ts';
import { Name, sameName } from '../protocol/fields.ts';
import type { Moment, Span, Station, Taught } from '../protocol/history.ts';
import type { Database } from '../system/database.ts';
import {
  type CameraRow,
  cameraFromRow,
  MOMENT_COLUMNS,
  type MomentRow,
  momentFromRow,
  type StoredCamera,
} from './rows.ts';

/** Analysis trails the clock a little. Open coverage that is this fresh reaches the present. */
export const LIVE_WITHIN_MS = 15_000;

export interface Series {
  camera: string;
  label: string;
  /** '' for unnamed subjects. */
  name: string;
  longestMs: number;
}

/** The history of some cameras, as it stood at `asOfMs`. Other cameras and later times do not exist in it. */
export class HistoryView {
  readonly asOfMs: number;
  readonly #db: Database;
  readonly #granted: readonly string[] | 'all';
  #cameras: StoredCamera[] | undefined;

  constructor(db: Database, granted: readonly string[] | 'all', asOfMs: number) {
    this.#db = db;
    this.#granted = granted;
    this.asOfMs = asOfMs;
  }

  get station(): Station {
    return { ...(this.#db.get<Station>('SELECT * FROM station') as Station) };
  }

  get cameras(): StoredCamera[] {
    this.#cameras ??= this.#db
      .all<CameraRow>('SELECT * FROM cameras ORDER BY rowid')
      .filter(({ id }) => this.#granted === 'all' || this.#granted.includes(id))
      .map(cameraFromRow);
    return this.#cameras;
  }

  has(camera: string): boolean {
    return this.cameras.some(({ id }) => id === camera);
  }

  /** Finds a camera by its id or its name. */
  findCamera(reference: string): StoredCamera | undefined {
    const wanted = Name.safeParse(reference).data ?? reference;
    return this.cameras.find(({ id }) => id === reference) ?? this.cameras.find(({ name }) => sameName(name, wanted));
  }

  camera(reference: string): StoredCamera {
    const camera = this.findCamera(reference);
    if (camera) return camera;
    const names = this.cameras.map(({ name }) => name).join(', ');
    throw new WatchfulError(
      'not_found',
      `There is no camera "${reference}". ${names ? `Choose from: ${names}.` : 'Add one first.'}`,
    );
  }

  series(): Series[] {
    const sql = 'SELECT camera, label, name, longest_ms AS longestMs FROM series';
    return this.#db.all<Series>(sql).filter(({ camera }) => this.has(camera));
  }

  taught(): Taught[] {
    const sql = 'SELECT name, label, camera, since_ms AS sinceMs FROM taught ORDER BY since_ms';
    const rows = this.#db.all<Omit<Taught, 'cameras'> & { camera: string }>(sql);
    return rows.filter(({ camera }) => this.has(camera)).map(({ camera, ...row }) => ({ ...row, cameras: [camera] }));
  }

  /** When the camera was really watched during the period, in order. */
  coverage(camera: string, { fromMs, toMs }: Span): Span[] {
    if (!this.has(camera)) return [];
    const endMs = Math.min(toMs, this.asOfMs);
    const rows = this.#db.all<Span & { open: number }>(
      `SELECT from_ms AS fromMs, to_ms AS toMs, open FROM coverage WHERE camera = ?1 AND from_ms <= ?3
       AND from_ms >= coalesce((SELECT max(from_ms) FROM coverage WHERE camera = ?1 AND from_ms <= ?2), ?2) ORDER BY from_ms`,
      camera,
      fromMs,
      endMs,
    );
    return rows
      .map((row) => ({ fromMs: Math.max(row.fromMs, fromMs), toMs: Math.min(this.#reach(row), endMs) }))
      .filter((span) => span.fromMs < span.toMs);
  }

  /** The end of the camera's latest coverage: `asOfMs` if it is watching now. */
  lastWatchedMs(camera: string): number | undefined {
    if (!this.has(camera)) return undefined;
    const sql =
      'SELECT to_ms AS toMs, open FROM coverage WHERE camera = ? AND from_ms <= ? ORDER BY from_ms DESC LIMIT 1';
    const row = this.#db.get<{ toMs: number; open: number }>(sql, camera, this.asOfMs);
    return row && Math.min(this.#reach(row), this.asOfMs);
  }

  #reach({ toMs, open }: { toMs: number; open: number }): number {
    return open && this.asOfMs - toMs <= LIVE_WITHIN_MS ? Math.max(toMs, this.asOfMs) : toMs;
  }

  moment(id: string): Moment | undefined {
    const row = this.#db.get<MomentRow>(`SELECT ${MOMENT_COLUMNS} FROM moments WHERE id = ?`, id);
    return row && this.has(row.camera) && row.from_ms <= this.asOfMs ? this.#asOf(row) : undefined;
  }

  /** The latest `limit` moments of these cameras that touch the period, latest first. */
  latestMoments(cameras: readonly string[], { fromMs, toMs }: Span, limit: number): Moment[] {
    const endMs = Math.min(toMs, this.asOfMs);
    const rows = this.series()
      .filter(({ camera }) => cameras.includes(camera))
      .flatMap(({ camera, label, name, longestMs }) =>
        this.#db.all<MomentRow>(
          `SELECT ${MOMENT_COLUMNS} FROM moments WHERE camera = ? AND label = ? AND name = ? AND from_ms BETWEEN ? AND ?
           AND to_ms >= ? AND state <> 'open' ORDER BY from_ms DESC LIMIT ?`,
          ...[camera, label, name, fromMs - longestMs, endMs, fromMs, limit],
        ),
      );
    const open = this.#db.all<MomentRow>(`SELECT ${MOMENT_COLUMNS} FROM moments WHERE state = 'open'`);
    return [
      ...rows,
      ...open.filter((row) => this.has(row.camera) && cameras.includes(row.camera) && row.from_ms <= endMs),
    ]
      .map((row) => this.#asOf(row))
      .filter((moment) => moment.toMs >= fromMs)
      .sort((a, b) => b.fromMs - a.fromMs)
      .slice(0, limit);
  }

  #asOf(row: MomentRow): Moment {
    const moment = momentFromRow(row);
    if (moment.state === 'open') {
      moment.toMs = Math.max(moment.toMs, this.lastWatchedMs(moment.camera) ?? 0);
      if (moment.toMs < this.asOfMs) moment.state = 'lost';
    }
    return moment.toMs > this.asOfMs ? { ...moment, toMs: this.asOfMs, state: 'open' } : moment;
  }
}

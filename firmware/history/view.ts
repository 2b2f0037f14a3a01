import { WatchfulError } from '../protocol/errors.ts';
import { Name, sameName } from '../protocol/fields.ts';
import type { Alert, AlertKind, Moment, Span, Station, Taught } from '../protocol/history.ts';
import type { Database } from '../system/database.ts';
import {
  type AlertRow,
  alertFromRow,
  type CameraRow,
  cameraFromRow,
  MOMENT_COLUMNS,
  type MomentRow,
  momentFromRow,
  type Series,
  type StoredCamera,
} from './rows.ts';
import { type Criteria, Selection } from './selection.ts';

/** Analysis trails the clock a little. Open coverage that is this fresh reaches the present. */
export const LIVE_WITHIN_MS = 15_000;

/** The history of some cameras, as it stood at `asOfMs`. Other cameras and later times do not exist in it. */
export class HistoryView {
  readonly asOfMs: number;
  readonly #db: Database;
  readonly #granted: readonly string[] | 'all';
  #cameras: StoredCamera[] | undefined;
  #open: Moment[] | undefined;
  #station: Station | undefined;
  #series: Series[] | undefined;
  #taught: Taught[] | undefined;

  constructor(db: Database, granted: readonly string[] | 'all', asOfMs: number) {
    this.#db = db;
    this.#granted = granted;
    this.asOfMs = asOfMs;
  }

  get station(): Station {
    this.#station ??= { ...(this.#db.get<Station>('SELECT * FROM station') as Station) };
    return this.#station;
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
    this.#series ??= this.#db
      .all<Series>(sql)
      .filter(({ camera }) => this.has(camera))
      .map((row) => ({ ...row }));
    return this.#series;
  }

  taught(): Taught[] {
    const sql = 'SELECT name, label, camera, since_ms AS sinceMs FROM taught ORDER BY since_ms';
    this.#taught ??= this.#db
      .all<Omit<Taught, 'cameras'> & { camera: string }>(sql)
      .filter(({ camera }) => this.has(camera))
      .map(({ camera, ...row }) => ({ ...row, cameras: [camera] }));
    return this.#taught;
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
  lastWatchedMs(camera: string, byMs = this.asOfMs): number | undefined {
    if (!this.has(camera)) return undefined;
    const sql =
      'SELECT to_ms AS toMs, open FROM coverage WHERE camera = ? AND from_ms <= ? ORDER BY from_ms DESC LIMIT 1';
    const row = this.#db.get<{ toMs: number; open: number }>(sql, camera, Math.min(byMs, this.asOfMs));
    return row && Math.min(this.#reach(row), this.asOfMs);
  }

  /** The start of the camera's earliest coverage. */
  firstWatchedMs(camera: string): number | undefined {
    if (!this.has(camera)) return undefined;
    const sql = 'SELECT from_ms AS fromMs FROM coverage WHERE camera = ? AND from_ms <= ? ORDER BY from_ms LIMIT 1';
    return this.#db.get<Pick<Span, 'fromMs'>>(sql, camera, this.asOfMs)?.fromMs;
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

  /** The moments of these series that meet the criteria, to count or list for any period. */
  select(series: readonly Series[], criteria: Criteria): Selection {
    this.#open ??= this.#db
      .all<MomentRow>(`SELECT ${MOMENT_COLUMNS} FROM moments WHERE state = 'open'`)
      .filter((row) => this.has(row.camera) && row.from_ms <= this.asOfMs)
      .map((row) => this.#asOf(row));
    const source = { db: this.#db, asOfMs: this.asOfMs, open: this.#open, moment: (id: string) => this.moment(id) };
    const granted = series.filter(({ camera }) => this.has(camera));
    return new Selection(source, granted, criteria);
  }

  /** The alerts of one kind that these cameras raised in the period, in order. */
  alerts(kind: AlertKind, cameras: readonly string[], { fromMs, toMs }: Span): Alert[] {
    const sql = 'SELECT * FROM alerts WHERE kind = ? AND at_ms >= ? AND at_ms < ? ORDER BY at_ms';
    return this.#db
      .all<AlertRow>(sql, kind, fromMs, Math.min(toMs, this.asOfMs + 1))
      .filter(({ camera }) => camera !== null && cameras.includes(camera) && this.has(camera))
      .map(alertFromRow);
  }

  #asOf(row: MomentRow): Moment {
    const moment = momentFromRow(row);
    if (moment.state === 'open') {
      moment.toMs = Math.max(moment.toMs, this.lastWatchedMs(moment.camera) ?? 0);
      // A sighting this fresh is evidence, even while analysis is too thin to count as coverage.
      if (this.asOfMs - row.to_ms <= LIVE_WITHIN_MS) moment.toMs = Math.max(moment.toMs, this.asOfMs);
      if (moment.toMs < this.asOfMs) moment.state = 'lost';
    }
    return moment.toMs > this.asOfMs ? { ...moment, toMs: this.asOfMs, state: 'open' } : moment;
  }
}

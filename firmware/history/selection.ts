// Counts and lists moments. Each series is one range of an index, so the cost follows the period and not the history.
import type { Moment, Span } from '../protocol/history.ts';
import type { Database } from '../system/database.ts';
import type { Series } from './rows.ts';

export interface Criteria {
  /** What must fall in the period: any of the stay, its start, its end, or the start of a stay that crosses a door. */
  event: 'present' | 'start' | 'end' | 'in' | 'out';
  longerThanMs?: number;
}

/** Moments are ordered by their start, and then by id. */
export interface Paging {
  order: 'latest' | 'earliest';
  limit: number;
  /** The last moment of the page before. */
  after?: { atMs: number; id: string };
}

/** How many events one camera had in the quarter of an hour that holds `atMs`. */
export interface Tally {
  camera: string;
  atMs: number;
  count: number;
}

interface Source {
  db: Database;
  asOfMs: number;
  /** The moments that are stored as open. Their end is not in their row. */
  open: readonly Moment[];
  moment(id: string): Moment | undefined;
}

type Key = Span & { id: string };
type Values = [string, string, string, earliestStart: number, latestStart: number, ...number[]];

/** Every zone's hours begin on a quarter of an hour. */
const QUARTER_MS = 900_000;

/** A parked car that is found again after a gap has not arrived: its camera has just come back, and had lost one from sight. */
const RESUMES = `EXISTS (SELECT 1 FROM coverage AS back WHERE back.camera = moments.camera
  AND back.from_ms BETWEEN moments.from_ms - 15000 AND moments.from_ms
  AND (SELECT state FROM moments AS old WHERE (old.camera, old.label, old.name) = (moments.camera, moments.label, moments.name)
    AND old.from_ms < back.from_ms ORDER BY old.from_ms DESC LIMIT 1) = 'lost')`;

// ?4 and ?5 bound the start, ?6 and ?7 are the period, ?8 is the present, and ?9 is the length to exceed.
const EVENT_SQL: Record<Criteria['event'], string> = {
  present: '(to_ms > ?6 OR from_ms >= ?6)',
  start: `NOT ${RESUMES}`,
  end: `state = 'ended' AND to_ms >= ?6 AND to_ms < ?7`,
  in: `direction = 'in'`,
  out: `direction = 'out'`,
};

export function inOrder(order: Paging['order']): (a: Omit<Key, 'toMs'>, b: Omit<Key, 'toMs'>) => number {
  const sign = order === 'latest' ? -1 : 1;
  return (a, b) => sign * (a.fromMs - b.fromMs || Buffer.compare(Buffer.from(a.id), Buffer.from(b.id)));
}

export function pageOf<Item extends Key>(items: readonly Item[], { order, limit, after }: Paging): Item[] {
  const compare = inOrder(order);
  const rest = items.filter((item) => !after || compare(item, { fromMs: after.atMs, id: after.id }) > 0);
  return rest.sort(compare).slice(0, limit);
}

export class Selection {
  readonly #source: Source;
  readonly #series: readonly Series[];
  readonly #criteria: Criteria;
  readonly #from: string;

  constructor(source: Source, series: readonly Series[], criteria: Criteria) {
    this.#source = source;
    this.#series = series;
    this.#criteria = criteria;
    // Named, because the planner would take the other index for a search by direction that reads more columns.
    const index = ['in', 'out'].includes(criteria.event) ? 'moments_crossing' : 'moments_by_start';
    this.#from = `FROM moments INDEXED BY ${index} WHERE camera = ?1 AND label = ?2 AND name = ?3
      AND from_ms BETWEEN ?4 AND ?5 AND state <> 'open' AND ${EVENT_SQL[criteria.event]} AND min(to_ms, ?8) - from_ms > ?9`;
  }

  /** A period that reaches the present includes it. */
  #endOf({ toMs }: Span): number {
    return toMs >= this.#source.asOfMs ? this.#source.asOfMs + 1 : toMs;
  }

  #values({ camera, label, name, longestMs }: Series, span: Span): Values {
    const { event, longerThanMs = -1 } = this.#criteria;
    const endMs = this.#endOf(span);
    const earliestMs = span.fromMs - (event === 'present' || event === 'end' ? longestMs : 0);
    return [camera, label, name, earliestMs, endMs - 1, span.fromMs, endMs, this.#source.asOfMs, longerThanMs];
  }

  #open(span: Span): Moment[] {
    const { event, longerThanMs = -1 } = this.#criteria;
    return this.#source.open.filter(
      ({ id, camera, label, name = '', fromMs, toMs, direction, state }) =>
        this.#series.some((series) => series.camera === camera && series.label === label && series.name === name) &&
        (event === 'present' || event === 'start' || event === direction) &&
        fromMs < this.#endOf(span) &&
        (fromMs >= span.fromMs || (event === 'present' && (toMs > span.fromMs || state === 'open'))) &&
        toMs - fromMs > longerThanMs &&
        !(event === 'start' && this.#source.db.get(`SELECT 1 FROM moments WHERE id = ? AND ${RESUMES}`, id)),
    );
  }

  count(span: Span): number {
    const sql = `SELECT count(*) AS count ${this.#from}`;
    return this.#series.reduce(
      (sum, series) => sum + (this.#source.db.get<Tally>(sql, ...this.#values(series, span))?.count ?? 0),
      this.#open(span).length,
    );
  }

  list(span: Span, paging: Paging): Moment[] {
    const { order, limit, after } = paging;
    const [way, beyond] = order === 'latest' ? ['DESC', '<'] : ['ASC', '>'];
    const sql = (ties: string): string => `SELECT id, from_ms AS fromMs, to_ms AS toMs ${this.#from}
      AND (?11 IS NULL OR (from_ms, id) ${beyond} (?11, ?12)) ORDER BY from_ms ${way}${ties} LIMIT ?10 + 1`;
    const [quick, exact] = [sql(''), sql(`, id ${way}`)];
    let page: Key[] = pageOf(this.#open(span), paging);
    for (const series of this.#series) {
      const values = this.#values(series, span);
      // Once the page is full, other series need be read only as far as its last moment.
      const edges = [after?.atMs, page[limit - 1]?.fromMs];
      const [low = -Infinity, high = Infinity] = order === 'latest' ? edges.reverse() : edges;
      [values[3], values[4]] = [Math.max(values[3], low), Math.min(values[4], high)];
      const read = (statement: string): Key[] =>
        this.#source.db.all(statement, ...values, limit, after?.atMs, after?.id);
      let rows = read(quick);
      // The index gives the order, except among moments that start together. That matters only at the page's edge.
      if (rows.length > limit && rows[limit]?.fromMs === rows[limit - 1]?.fromMs) rows = read(exact);
      if (rows.length > 0) page = pageOf([...page, ...rows], paging);
    }
    return page.flatMap(({ id }) => this.#source.moment(id) ?? []);
  }

  /** The one that happened last. For a stay, that is the one that ended last. */
  last(span: Span): Moment | undefined {
    const [latest] = this.list(span, { order: 'latest', limit: 1 });
    if (!latest || latest.state === 'open' || !['present', 'end'].includes(this.#criteria.event)) return latest;
    const sql = `SELECT id, from_ms AS fromMs, max(min(to_ms, ?8)) AS toMs ${this.#from} AND to_ms >= ?10`;
    const rivals = this.#series.flatMap((series) => {
      const values = this.#values(series, span);
      values[3] = Math.max(values[3], latest.toMs - series.longestMs);
      return this.#source.db.all<Key>(sql, ...values, latest.toMs).filter(({ id }) => id !== null);
    });
    const [last] = [latest, ...rivals, ...this.#open(span)].sort((a, b) => b.toMs - a.toMs || inOrder('latest')(a, b));
    return last?.id === latest.id ? latest : last && this.#source.moment(last.id);
  }

  /** A stay that began before the period is counted at the period's start, so that the tallies add up to the count. */
  tallies(span: Span): Tally[] {
    const time = this.#criteria.event === 'end' ? 'to_ms' : 'max(from_ms, ?6)';
    const sql = `SELECT camera, min(${time}) AS atMs, count(*) AS count ${this.#from}
      GROUP BY CAST(${time} AS INTEGER) / ${QUARTER_MS}`;
    return [
      ...this.#series.flatMap((series) => this.#source.db.all<Tally>(sql, ...this.#values(series, span))),
      ...this.#open(span).map(({ camera, fromMs }) => ({ camera, atMs: Math.max(fromMs, span.fromMs), count: 1 })),
    ];
  }

  /** When each stay began and ended, in no order and not cut to the period. */
  stays(span: Span): Span[] {
    const sql = `SELECT from_ms AS fromMs, min(to_ms, ?8) AS toMs ${this.#from}`;
    const closed = this.#series.flatMap((series) => this.#source.db.all<Span>(sql, ...this.#values(series, span)));
    return [...closed, ...this.#open(span)];
  }
}

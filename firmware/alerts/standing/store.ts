import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { DAY_MS } from '../../answers/times/calendar.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { Database } from '../../system/database.ts';
import { Rule } from './rule.ts';

const UNDO_WITHIN_MS = 30 * DAY_MS;

const MIGRATIONS = [
  `
  CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    -- A connection's id, or 'owner'.
    maker TEXT NOT NULL,
    words TEXT NOT NULL, rule TEXT NOT NULL, created_ms INTEGER NOT NULL,
    -- Nothing before this counts: when it was made, or resumed.
    since_ms INTEGER NOT NULL,
    fired_ms INTEGER,
    -- Names the deadline, silence or stay that was judged last, so that a restart does not judge it again.
    mark TEXT,
    -- The name of the connection that stopped one of the owner's.
    stopped_by TEXT, stopped_ms INTEGER
  ) STRICT;
  `,
];

export interface StandingRequest {
  id: string;
  maker: string;
  words: string;
  rule: Rule;
  createdMs: number;
  sinceMs: number;
  firedMs: number | null;
  mark: string | null;
  stoppedBy: string | null;
  stoppedMs: number | null;
}

export function hasEnded({ rule, stoppedMs }: StandingRequest, nowMs: number): boolean {
  return Math.min(rule.schedule.untilMs ?? Infinity, (stoppedMs ?? Infinity) + UNDO_WITHIN_MS) <= nowMs;
}

/** `standing.db`, held in memory as well. A command may write to it while a hub runs. */
export class StandingStore {
  readonly #db: Database;
  #requests = new Map<string, StandingRequest>();
  #version: number | undefined;

  /** Without a folder, nothing is kept. */
  constructor(dataFolder?: string) {
    const path = dataFolder === undefined ? ':memory:' : join(dataFolder, 'standing.db');
    this.#db = new Database(path, { migrations: MIGRATIONS, durable: true });
    this.refresh();
  }

  /** Takes in what another process has written, and returns whether there was any. */
  refresh(): boolean {
    const version = this.#db.get<{ data_version: number }>('PRAGMA data_version')?.data_version;
    if (version === this.#version) return false;
    this.#version = version;
    const rows = this.#db.all<Omit<StandingRequest, 'rule'> & { rule: string }>(
      `SELECT id, maker, words, rule, created_ms AS createdMs, since_ms AS sinceMs, fired_ms AS firedMs, mark,
       stopped_by AS stoppedBy, stopped_ms AS stoppedMs FROM requests ORDER BY rowid`,
    );
    this.#requests = new Map(rows.map((row) => [row.id, { ...row, rule: Rule.parse(JSON.parse(row.rule)) }]));
    return true;
  }

  all(): StandingRequest[] {
    return [...this.#requests.values()];
  }

  get(id: string): StandingRequest | undefined {
    return this.#requests.get(id);
  }

  add(maker: string, words: string, rule: Rule, nowMs: number): StandingRequest {
    // One that has only just ended may still have its last deadline to be judged.
    for (const ended of this.all().filter((request) => hasEnded(request, nowMs - DAY_MS))) this.remove(ended);
    this.checkRoom(nowMs);
    // Random, so that none hints at another connection's requests, and digits, so that one survives being read as words.
    const id = `w${randomInt(1e11, 1e12)}`;
    const createdMs = Math.round(nowMs);
    const sql = 'INSERT INTO requests (id, maker, words, rule, created_ms, since_ms) VALUES (?1, ?2, ?3, ?4, ?5, ?5)';
    this.#db.run(sql, id, maker, words, JSON.stringify(rule), createdMs);
    const unused = { firedMs: null, mark: null, stoppedBy: null, stoppedMs: null };
    const request = { id, maker, words, rule, createdMs, sinceMs: createdMs, ...unused };
    this.#requests.set(id, request);
    return request;
  }

  checkRoom(nowMs: number, wanted = 1): void {
    const { length } = this.all().filter((request) => request.stoppedBy === null && !hasEnded(request, nowMs));
    if (length + wanted <= LIMITS.standingRequests) return;
    throw new WatchfulError('limit', `A station holds ${LIMITS.standingRequests} standing requests. Stop one first.`);
  }

  change(request: StandingRequest, changes: Partial<StandingRequest>): void {
    const { id, sinceMs, firedMs, mark, stoppedBy, stoppedMs } = { ...request, ...changes };
    const times = [sinceMs, firedMs, stoppedMs].map((ms) => ms && Math.round(ms));
    const sql = 'UPDATE requests SET since_ms = ?, fired_ms = ?, stopped_ms = ?, mark = ?, stopped_by = ? WHERE id = ?';
    // Memory comes first, so that a full disk does not make a request fire again and again.
    Object.assign(request, changes);
    this.#db.run(sql, ...times, mark, stoppedBy, id);
  }

  remove({ id }: StandingRequest): void {
    this.#requests.delete(id);
    this.#db.run('DELETE FROM requests WHERE id = ?', id);
  }

  /** Many changes for the price of one write. */
  together(work: () => void): void {
    this.#db.transaction(work);
  }

  close(): void {
    this.#db.close();
  }
}

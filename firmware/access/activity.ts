import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { ActivityEntry } from '../protocol/requests-access.ts';
import type { Clock } from '../system/clock.ts';
import type { Database } from '../system/database.ts';

const MOST_ENTRIES = 50_000;
/** So that one busy connection cannot push the others out. */
const MOST_OF_ONE_DEVICE = 5000;
const MOST_WAITING = 500;
const WRITE_AFTER_MS = 30_000;
const OWNER_REPEAT_MS = 3_600_000;
const TEXT_CHARACTERS = 300;
/** The requests that change nothing. */
const READING = /^(describe|list|get|find|recent|timeline)/;
/** A page of History fetches one of these for each moment, and an update comes in hundreds of pieces. */
const IN_BULK = ['getThumbnail', 'uploadUpdate'];

export type Act = Pick<ActivityEntry, 'device' | 'label' | 'request' | 'outcome'> & {
  subject?: string;
  reason?: string;
  /** The owner's app polls, so the same successful reading of theirs is noted once an hour. */
  byOwner?: boolean;
  /** Gets an entry of its own even if it repeats a refusal. Whoever notes it has to ration it. */
  apart?: boolean;
};
type Page = { device?: string; agents?: boolean; before?: number; limit: number };
type Waiting = Required<Omit<ActivityEntry, 'id'>>;

function tidy(text = ''): string {
  return text.slice(0, TEXT_CHARACTERS).replace(/\p{Cc}+/gu, ' ');
}

/** Who asked for what. Entries are written in batches, to spare the SD card. */
export class Activity {
  readonly #db: Database;
  readonly #clock: Clock;
  readonly #log: Logger;
  readonly #ownerActs = new LRUCache<string, number>({ max: 1000 });
  #waiting: Waiting[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(db: Database, clock: Clock, log: Logger) {
    this.#db = db;
    this.#clock = clock;
    this.#log = log;
  }

  note({ device = '', label, request, outcome, subject, reason, byOwner, apart }: Act): void {
    const atMs = Math.round(this.#clock());
    const entry = { atMs, device, label, request: tidy(request), subject: tidy(subject), reason: tidy(reason) };
    const mayFold = byOwner && outcome !== 'refused' && (READING.test(request) || IN_BULK.includes(request));
    if (mayFold && this.#isOwnerRepeat(entry, outcome)) return;
    const same = outcome === 'refused' && !apart && this.#waiting.findLast((other) => isSameRefusal(other, entry));
    if (same) same.count += 1;
    else this.#waiting.push({ ...entry, outcome, count: 1 });
    if (this.#waiting.length >= MOST_WAITING) this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), WRITE_AFTER_MS).unref();
  }

  #isOwnerRepeat({ atMs, device, request, subject }: Omit<Waiting, 'outcome' | 'count'>, outcome: string): boolean {
    const act = [device, request, IN_BULK.includes(request) || subject, outcome].join('\n');
    if (Math.abs(atMs - (this.#ownerActs.get(act) ?? 0)) < OWNER_REPEAT_MS) return true;
    this.#ownerActs.set(act, atMs);
    return false;
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const entries = this.#waiting.splice(0);
    if (entries.length === 0) return;
    try {
      this.#db.transaction(() => this.#write(entries));
    } catch (error) {
      this.#log.error({ err: error }, `${entries.length} entries could not be added to the activity log.`);
    }
  }

  #write(entries: Waiting[]): void {
    for (const { atMs, device, label, request, subject, outcome, reason, count } of entries) {
      const values = [atMs, device, label, request, subject, outcome, reason, count];
      this.#db.run('INSERT INTO activity VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
    }
    for (const device of new Set(entries.map((entry) => entry.device))) this.#keepLatestOf(device);
    this.#db.run(
      'DELETE FROM activity WHERE id <= (SELECT id FROM activity ORDER BY id DESC LIMIT 1 OFFSET ?)',
      MOST_ENTRIES,
    );
  }

  #keepLatestOf(device: string): void {
    const sql = `DELETE FROM activity WHERE device = ?1
      AND id <= (SELECT id FROM activity WHERE device = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`;
    this.#db.run(sql, device, MOST_OF_ONE_DEVICE);
  }

  list(page: Page): { entries: ActivityEntry[]; more: boolean } {
    this.flush();
    const rows = this.#db.all<Required<ActivityEntry>>(
      `SELECT id, at_ms AS atMs, device, label, request, subject, outcome, reason, count FROM activity
       WHERE id < ?1 AND (?2 IS NULL OR device = ?2) AND (NOT ?4 OR label LIKE 'Agent · %') ORDER BY id DESC LIMIT ?3`,
      ...[page.before ?? Number.MAX_SAFE_INTEGER, page.device, page.limit + 1, page.agents ?? false],
    );
    const entries = rows.slice(0, page.limit).map((row) => ({ ...row, device: row.device || undefined }));
    return { entries, more: rows.length > page.limit };
  }

  lastUsedMs(device: string): number | undefined {
    const sql = 'SELECT at_ms AS atMs FROM activity WHERE device = ? ORDER BY id DESC LIMIT 1';
    return (this.#waiting.findLast((entry) => entry.device === device) ?? this.#db.get<Waiting>(sql, device))?.atMs;
  }
}

/** A flood of refusals for one reason is one entry, whatever it asked for. */
function isSameRefusal(waiting: Waiting, { device, request, reason }: Pick<Waiting, 'device' | 'request' | 'reason'>) {
  const sameRequest = waiting.request === request || device === '';
  return waiting.outcome === 'refused' && waiting.device === device && waiting.reason === reason && sameRequest;
}

import { basename } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { WatchfulError } from '../protocol/errors.ts';

const BUSY_MS = 5000;
const PARAMETER = /('[^']*')|\?/g;
/** The log grows for as long as an export or a backup reads, and SQLite would never give that room back. */
const KEPT_LOG_BYTES = 8 * 1024 * 1024;

export interface DatabaseOptions {
  /** Step n takes the schema from version n to n + 1. A released step never changes. */
  migrations: readonly string[];
  /** Every commit reaches the disk before it returns. */
  durable?: boolean;
  readOnly?: boolean;
}

/** One SQLite file, at its latest schema version. */
export class Database {
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #synchronous: string;

  constructor(path: string, { migrations, durable = false, readOnly = false }: DatabaseOptions) {
    this.#db = new DatabaseSync(path, { readOnly, timeout: BUSY_MS });
    this.#synchronous = durable ? 'FULL' : 'NORMAL';
    try {
      if (this.#version() > migrations.length) {
        throw new WatchfulError(
          'invalid',
          `${basename(path)} was written by a newer Watchful. Update Watchful to open it.`,
        );
      }
      if (readOnly) return;
      // The FAST kind of secure_delete leaves whole freed pages readable.
      this.#db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = ${this.#synchronous}; PRAGMA secure_delete = ON`);
      this.#db.exec(`PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
      if (this.#version() < migrations.length) this.#migrate(migrations);
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  #version(): number {
    return Number(this.#db.prepare('PRAGMA user_version').get()?.user_version);
  }

  #migrate(migrations: readonly string[]): void {
    this.durably(() => {
      for (const step of migrations.slice(this.#version())) this.#db.exec(step);
      this.#db.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  /** SQLite plans a statement afresh on each run if a bare parameter could sway the plan. A unary plus hides it. */
  #prepare(sql: string): StatementSync {
    const statement =
      this.#statements.get(sql) ?? this.#db.prepare(sql.replace(PARAMETER, (all, quoted) => quoted ?? `+${all}`));
    this.#statements.set(sql, statement);
    return statement;
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#prepare(sql).get(...bind(values)) as Row | undefined;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepare(sql).all(...bind(values)) as Row[];
  }

  /** Has a statement of its own, so that several can be read side by side. */
  iterate<Row>(sql: string, ...values: Value[]): IterableIterator<Row> {
    return this.#db.prepare(sql).iterate(...bind(values)) as IterableIterator<Row>;
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#prepare(sql).run(...bind(values)).changes);
  }

  exec(sql: string): void {
    this.#db.exec(sql);
  }

  /** All or nothing. Inside another transaction it is simply part of that one. */
  transaction<Result>(work: () => Result): Result {
    return this.#within('BEGIN IMMEDIATE', work);
  }

  /** Reads from one state of the file, whatever is written meanwhile. It keeps no writer waiting. */
  snapshot<Result>(work: () => Result): Result {
    return this.#within('BEGIN', work);
  }

  /** Makes changes that only `work` sees. They stay in memory, so this succeeds on a full disk. */
  rehearse<Result>(work: () => Result): Result {
    return this.#within('BEGIN IMMEDIATE', work, 'ROLLBACK');
  }

  #within<Result>(begin: string, work: () => Result, end = 'COMMIT'): Result {
    if (this.#db.isTransaction) return work();
    this.run(begin);
    try {
      const result = work();
      this.run(end);
      return result;
    } finally {
      if (this.#db.isTransaction) this.#db.exec('ROLLBACK');
    }
  }

  /** A transaction that survives a power cut once it has returned. */
  durably<Result>(work: () => Result): Result {
    if (this.#db.isTransaction) return work();
    this.#db.exec('PRAGMA synchronous = FULL');
    try {
      return this.transaction(work);
    } finally {
      this.#db.exec(`PRAGMA synchronous = ${this.#synchronous}`);
    }
  }

  /** Empties the write-ahead log, where deleted rows linger. Returns false, without waiting, while it is being read. */
  emptyLog(): boolean {
    this.#db.exec('PRAGMA busy_timeout = 0');
    try {
      return !this.#db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy;
    } finally {
      this.#db.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
    }
  }

  close(): void {
    if (this.#db.isOpen) this.#db.close();
  }
}

/** Returns false if the disk refused the work. */
export function tryToWrite(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SQLITE_ERROR') throw error;
    return false;
  }
}

export type Value = string | number | boolean | Uint8Array | null | undefined;

function bind(values: Value[]): (string | number | Uint8Array | null)[] {
  return values.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));
}

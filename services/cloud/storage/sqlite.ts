import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { type Dialect, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { LRUCache } from 'lru-cache';

const UNSYNCED_MARK = '/* unsynced */';

/** Ends a frequent write that a power cut may undo, as `.modifyEnd(UNSYNCED)`. Each sync stops the whole process. */
export const UNSYNCED = sql.raw(UNSYNCED_MARK);

function prepare(file: DatabaseSync, text: string): SqliteStatement {
  const statement = file.prepare(text);
  function commit<Result>(run: () => Result): Result {
    if (!text.endsWith(UNSYNCED_MARK) || file.isTransaction) return run();
    file.exec('PRAGMA synchronous = NORMAL');
    try {
      return run();
    } finally {
      file.exec('PRAGMA synchronous = FULL');
    }
  }
  return {
    reader: statement.columns().length > 0,
    all: (values) => commit(() => statement.all(...(values as SQLInputValue[]))),
    run: (values) => commit(() => statement.run(...(values as SQLInputValue[]))),
    iterate: (values) => statement.iterate(...(values as SQLInputValue[])),
  };
}

/** Kysely on `node:sqlite`. There is one connection, so inside a transaction use only the transaction. */
export function sqliteDialect(path: string): Dialect {
  const file = new DatabaseSync(path, { timeout: 5000 });
  // A Turn off has to survive a power cut, so commits are synced.
  file.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
  const statements = new LRUCache<string, SqliteStatement>({ max: 500, memoMethod: (text) => prepare(file, text) });
  return new SqliteDialect({
    database: {
      prepare: (text) => statements.memo(text),
      close: () => file.close(),
      get inTransaction() {
        return file.isTransaction;
      },
    },
  });
}

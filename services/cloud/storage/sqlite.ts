import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { type Dialect, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';

function prepare(file: DatabaseSync, sql: string): SqliteStatement {
  const statement = file.prepare(sql);
  return {
    reader: statement.columns().length > 0,
    all: (values) => statement.all(...(values as SQLInputValue[])),
    run: (values) => statement.run(...(values as SQLInputValue[])),
    iterate: (values) => statement.iterate(...(values as SQLInputValue[])),
  };
}

/** Kysely on `node:sqlite`. There is one connection, so inside a transaction use only the transaction. */
export function sqliteDialect(path: string): Dialect {
  const file = new DatabaseSync(path, { timeout: 5000 });
  // A Turn off has to survive a power cut, so every commit is synced.
  file.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST');
  const statements = new LRUCache<string, SqliteStatement>({ max: 500, memoMethod: (sql) => prepare(file, sql) });
  return new SqliteDialect({
    database: {
      prepare: (sql) => statements.memo(sql),
      close: () => file.close(),
      get inTransaction() {
        return file.isTransaction;
      },
    },
  });
}

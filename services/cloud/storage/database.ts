import { join } from 'node:path';
import { type Dialect, Kysely, PostgresDialect } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import type { Logger } from 'pino';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { sqliteDialect } from './sqlite.ts';

/**
 * Each part adds its own tables to this interface, beside its migration. To suit both SQLite and PostgreSQL,
 * columns are `text`, `integer` (flags too) or `bigint` (times, in milliseconds).
 */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging
export interface Tables {}

export type CloudDatabase = Kysely<Tables>;

/** Those that have not run yet run in the order of their names. A released one never changes. */
export type Migrations = Record<string, Migration['up']>;

interface DatabaseOptions {
  dataFolder: string;
  databaseUrl?: string;
  migrations: Migrations;
  log: Logger;
}

async function postgresDialect(connectionString: string, log: Logger): Promise<Dialect> {
  const { default: pg } = await import('pg');
  pg.types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000, query_timeout: 20_000 });
  pool.on('error', (error) => log.warn(`A connection to PostgreSQL broke: ${error.message}`));
  return new PostgresDialect({ pool });
}

async function migrate(db: CloudDatabase, migrations: Migrations): Promise<void> {
  const steps = Object.fromEntries(Object.entries(migrations).map(([name, up]) => [name, { up }]));
  const provider = { getMigrations: async () => steps };
  const { error } = await new Migrator({ db, provider, allowUnorderedMigrations: true }).migrateToLatest();
  if (error) throw error;
}

/** Opens `cloud.db` in the data folder, or PostgreSQL, at the latest schema. */
export async function openDatabase(options: DatabaseOptions): Promise<CloudDatabase> {
  const { dataFolder, databaseUrl, migrations, log } = options;
  const dialect = databaseUrl ? await postgresDialect(databaseUrl, log) : sqliteDialect(join(dataFolder, 'cloud.db'));
  const db = new Kysely<Tables>({ dialect });
  try {
    await migrate(db, migrations);
    return db;
  } catch (cause) {
    await db.destroy();
    const { message, code } = cause as NodeJS.ErrnoException;
    if (message.startsWith('corrupted migrations')) {
      throw new WatchfulError('invalid', "The cloud's database was written by a newer Watchful. Update Watchful.");
    }
    if (!databaseUrl) throw cause;
    throw new WatchfulError('unavailable', `PostgreSQL cannot be used (${message || code}). Check DATABASE_URL.`);
  }
}

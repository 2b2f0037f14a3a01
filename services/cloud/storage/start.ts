import { mkdirSync } from 'node:fs';
import type { Logger } from 'pino';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { type CloudDatabase, type Migrations, openDatabase } from './database.ts';
import { Secrets, secretOfFolder } from './secrets.ts';

declare module './database.ts' {
  interface Tables {
    /** One row, by which a start with another secret is noticed. */
    secret_check: { id: number; fingerprint: string };
  }
}

export interface StorageOptions {
  dataFolder: string;
  /** PostgreSQL, in place of SQLite in the data folder. */
  databaseUrl?: string;
  /** Encrypts station keys and webhook secrets. By default it is made and kept in the data folder. */
  secret?: string;
  log: Logger;
}

function createSecretCheck(db: CloudDatabase): Promise<void> {
  return db.schema
    .createTable('secret_check')
    .addColumn('id', 'integer', (column) => column.primaryKey())
    .addColumn('fingerprint', 'text', (column) => column.notNull())
    .execute();
}

export async function openStorage(
  options: StorageOptions,
  migrations: Migrations,
): Promise<{ db: CloudDatabase; secrets: Secrets }> {
  if (options.databaseUrl && !options.secret) {
    throw new WatchfulError(
      'invalid',
      'With DATABASE_URL, set WATCHFUL_SECRET too, the same on every replica. Make one with: openssl rand -hex 32',
    );
  }
  if (!options.databaseUrl) mkdirSync(options.dataFolder, { recursive: true, mode: 0o700 });
  const secrets = new Secrets(options.secret?.trim() || secretOfFolder(options.dataFolder));
  const db = await openDatabase({ ...options, migrations: { '0001-secret-check': createSecretCheck, ...migrations } });
  const fingerprint = secrets.derive('fingerprint').toString('hex');
  await db
    .insertInto('secret_check')
    .values({ id: 1, fingerprint })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const first = await db.selectFrom('secret_check').select('fingerprint').executeTakeFirstOrThrow();
  if (first.fingerprint === fingerprint) return { db, secrets };
  await db.destroy();
  throw new WatchfulError(
    'invalid',
    "The cloud's database was written under another secret. Restore WATCHFUL_SECRET, or cloud.secret in the data folder.",
  );
}

import { join } from 'node:path';
import { Database } from '../system/database.ts';

const MIGRATIONS = [
  `CREATE TABLE station (
     private_key BLOB NOT NULL, key_secret BLOB NOT NULL, password TEXT,
     paused_ms INTEGER NOT NULL DEFAULT 0, resumed_ms INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE TABLE devices (
     id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, level TEXT NOT NULL, cameras TEXT NOT NULL,
     created_ms INTEGER NOT NULL, expires_ms INTEGER NOT NULL, credential TEXT, approved_by TEXT
   ) STRICT;
   CREATE TABLE passkeys (
     id TEXT PRIMARY KEY, public_key TEXT NOT NULL, name TEXT NOT NULL, created_ms INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE tombstones (id TEXT PRIMARY KEY, label TEXT NOT NULL) STRICT;
   CREATE TABLE activity (
     id INTEGER PRIMARY KEY, at_ms INTEGER NOT NULL, device TEXT NOT NULL, label TEXT NOT NULL, request TEXT NOT NULL,
     subject TEXT NOT NULL, outcome TEXT NOT NULL, reason TEXT NOT NULL, count INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX activity_of_device ON activity (device, id);`,
];

/** Every commit is synced, because a Turn off has to survive a power cut. */
export function openAccessDatabase(dataFolder: string): Database {
  return new Database(join(dataFolder, 'access.db'), { migrations: MIGRATIONS, durable: true });
}

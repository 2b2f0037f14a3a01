import { join } from 'node:path';
import { Database } from '../system/database.ts';

export const HISTORY_MIGRATIONS = [
  `
  CREATE TABLE station (id TEXT NOT NULL, name TEXT NOT NULL, timezone TEXT NOT NULL) STRICT;
  CREATE TABLE cameras (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, room TEXT NOT NULL, outdoor INTEGER NOT NULL, door INTEGER NOT NULL,
    -- When the owner stopped watching it. From then on it is absent, rather than blind.
    removed_ms INTEGER
  ) STRICT;

  -- One camera's spans never overlap or touch. The open one is still growing.
  CREATE TABLE coverage (
    camera TEXT NOT NULL, from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL, open INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (camera, from_ms)
  ) STRICT, WITHOUT ROWID;

  -- An unnamed subject has the name ''. An open moment lasts until the end of its camera's open coverage.
  CREATE TABLE moments (
    id TEXT PRIMARY KEY, camera TEXT NOT NULL, label TEXT NOT NULL, name TEXT NOT NULL,
    from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL, direction TEXT,
    state TEXT NOT NULL CHECK (state IN ('open', 'ended', 'lost')), box TEXT, description TEXT
  ) STRICT;
  CREATE INDEX moments_by_start ON moments (camera, label, name, from_ms, to_ms, direction, state);
  CREATE INDEX moments_crossing ON moments (camera, label, name, direction, from_ms) WHERE direction IS NOT NULL;
  CREATE INDEX moments_open ON moments (camera) WHERE state = 'open';

  -- One row for each kind of subject that a camera has seen. No closed moment of it is longer than longest_ms,
  -- which bounds how far before a period a search for overlapping moments has to begin.
  CREATE TABLE series (
    camera TEXT NOT NULL, label TEXT NOT NULL, name TEXT NOT NULL, longest_ms INTEGER NOT NULL,
    PRIMARY KEY (camera, label, name)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER series_on_insert AFTER INSERT ON moments BEGIN
    INSERT INTO series VALUES (new.camera, new.label, new.name, new.to_ms - new.from_ms)
    ON CONFLICT DO UPDATE SET longest_ms = excluded.longest_ms WHERE excluded.longest_ms > longest_ms;
  END;
  CREATE TRIGGER series_on_update AFTER UPDATE OF label, name, from_ms, to_ms ON moments BEGIN
    INSERT INTO series VALUES (new.camera, new.label, new.name, new.to_ms - new.from_ms)
    ON CONFLICT DO UPDATE SET longest_ms = excluded.longest_ms WHERE excluded.longest_ms > longest_ms;
  END;

  CREATE TABLE taught (
    name TEXT NOT NULL, camera TEXT NOT NULL, label TEXT NOT NULL, since_ms INTEGER NOT NULL, PRIMARY KEY (name, camera)
  ) STRICT, WITHOUT ROWID;

  -- A fixed picture has been given out, and is never replaced.
  CREATE TABLE files (
    moment TEXT NOT NULL, kind TEXT NOT NULL CHECK (kind IN ('picture', 'clip')), path TEXT NOT NULL,
    at_ms INTEGER NOT NULL, bytes INTEGER NOT NULL, fixed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (moment, kind)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX files_by_age ON files (kind, at_ms);

  -- The moments that were returned to a connection: it may fetch pictures and clips of these alone.
  CREATE TABLE shown (connection TEXT NOT NULL, moment TEXT NOT NULL, PRIMARY KEY (moment, connection)) STRICT, WITHOUT ROWID;

  CREATE TABLE alerts (
    serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, camera TEXT, kind TEXT NOT NULL,
    at_ms INTEGER NOT NULL, headline TEXT NOT NULL, detail TEXT, moment TEXT, connection TEXT,
    acknowledged_ms INTEGER, resolved_ms INTEGER
  ) STRICT;
  CREATE INDEX alerts_by_kind ON alerts (kind, at_ms);
  CREATE INDEX alerts_by_time ON alerts (at_ms);
  CREATE INDEX alerts_by_moment ON alerts (moment) WHERE moment IS NOT NULL;

  -- The outbox. Each receiver numbers the alerts that it may see, up to alerts.serial = receivers.serial.
  -- A delivery without queued_ms is only listed, and was never to be sent.
  CREATE TABLE receivers (id TEXT PRIMARY KEY, serial INTEGER NOT NULL, sequence INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE deliveries (
    receiver TEXT NOT NULL, sequence INTEGER NOT NULL, alert INTEGER NOT NULL, queued_ms INTEGER,
    pending INTEGER NOT NULL, PRIMARY KEY (receiver, sequence)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX deliveries_pending ON deliveries (receiver, sequence) WHERE pending;
  CREATE INDEX deliveries_by_alert ON deliveries (alert, receiver);
  CREATE TRIGGER deliveries_on_delete AFTER DELETE ON alerts BEGIN DELETE FROM deliveries WHERE alert = old.serial; END;
  `,
];

export const HISTORY_FILE = 'history.db';

export function historyPath(dataFolder: string): string {
  return join(dataFolder, HISTORY_FILE);
}

export function openHistoryDatabase(dataFolder: string, { readOnly = false } = {}): Database {
  return new Database(historyPath(dataFolder), { migrations: HISTORY_MIGRATIONS, readOnly });
}

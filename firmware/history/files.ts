import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Database, tryToWrite } from '../system/database.ts';

export type FileKind = 'picture' | 'clip';
const EXTENSIONS = { picture: 'jpg', clip: 'mp4' } as const;

/** The pictures and clips of moments, in one folder for each day under `media`. */
export class MomentFiles {
  readonly folder: string;
  /** Where files are written before they are complete. */
  readonly incoming: string;
  readonly #db: Database;

  constructor(dataFolder: string, db: Database) {
    this.folder = join(dataFolder, 'media');
    this.incoming = join(this.folder, 'incoming');
    this.#db = db;
    mkdirSync(this.incoming, { recursive: true, mode: 0o700 });
  }

  savePicture(moment: string, jpeg: Uint8Array): void {
    if (this.#db.get(`SELECT 1 FROM files WHERE moment = ? AND kind = 'picture' AND fixed`, moment)) return;
    const draft = join(this.incoming, fileName(moment, 'picture'));
    writeFileSync(draft, jpeg);
    this.adopt(moment, 'picture', draft);
  }

  /** Moves a complete file into place, or deletes it if its moment is gone. */
  adopt(moment: string, kind: FileKind, draft: string): void {
    const atMs = this.#db.get<{ atMs: number }>('SELECT from_ms AS atMs FROM moments WHERE id = ?', moment)?.atMs;
    if (atMs === undefined) {
      rmSync(draft, { force: true });
      return;
    }
    const path = this.#stored(moment, kind) ?? join(new Date(atMs).toISOString().slice(0, 10), fileName(moment, kind));
    // The row comes first: a row without its file reads as no file, but a file without a row would never be deleted.
    const sql = `INSERT INTO files (moment, kind, path, at_ms, bytes) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET bytes = excluded.bytes`;
    this.#db.run(sql, moment, kind, path, atMs, statSync(draft).size);
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    renameSync(draft, join(this.folder, path));
  }

  #stored(moment: string, kind: FileKind): string | undefined {
    return this.#db.get<{ path: string }>('SELECT path FROM files WHERE moment = ? AND kind = ?', moment, kind)?.path;
  }

  path(moment: string, kind: FileKind): string | undefined {
    const stored = this.#stored(moment, kind);
    const path = stored && join(this.folder, stored);
    return path && statSync(path, { throwIfNoEntry: false })?.size ? path : undefined;
  }

  count(camera: string): number {
    const sql = 'SELECT count(*) AS files FROM files CROSS JOIN moments ON id = moment WHERE camera = ?';
    return this.#db.get<{ files: number }>(sql, camera)?.files ?? 0;
  }

  /** Reads a picture for an assistant. From then on it never changes, so that repeated asking is no live feed. */
  givePicture(moment: string): Uint8Array | undefined {
    const path = this.path(moment, 'picture');
    if (!path) return undefined;
    this.#db.run(`UPDATE files SET fixed = 1 WHERE moment = ? AND kind = 'picture' AND NOT fixed`, moment);
    return readFileSync(path);
  }

  /** Notes that these moments were returned to a connection, which may then fetch their files. */
  markShown(connection: string, moments: readonly string[]): void {
    const mark = (): void => {
      for (const moment of moments) this.#db.run('INSERT OR IGNORE INTO shown VALUES (?, ?)', connection, moment);
    };
    // A full disk may cost the files, but not the answer.
    tryToWrite(() => this.#db.transaction(mark));
  }

  wasShown(connection: string, moment: string): boolean {
    return this.#db.get('SELECT 1 FROM shown WHERE connection = ? AND moment = ?', connection, moment) !== undefined;
  }

  /** Deletes the folders of days before this time that hold nothing on record, as after a restore. */
  sweep(beforeMs: number): void {
    const old = readdirSync(this.folder).filter((day) => /^\d{4}-\d\d-\d\d$/.test(day) && Date.parse(day) < beforeMs);
    if (old.length === 0) return;
    const used = this.#db.all<{ day: string }>('SELECT DISTINCT substr(path, 1, 10) AS day FROM files');
    for (const day of new Set(old).difference(new Set(used.map((row) => row.day)))) {
      rmSync(join(this.folder, day), { recursive: true, force: true });
    }
  }

  /** Deletes a moment's files, or only one kind. Returns the bytes freed. */
  remove(moment: string, kind?: FileKind): number {
    const where = 'moment = ? AND kind = coalesce(?, kind)';
    const rows = this.#db.all<{ path: string; bytes: number }>(
      `SELECT path, bytes FROM files WHERE ${where}`,
      moment,
      kind,
    );
    for (const { path } of rows) rmSync(join(this.folder, path), { force: true });
    if (rows.length > 0) this.#db.run(`DELETE FROM files WHERE ${where}`, moment, kind);
    return rows.reduce((sum, { bytes }) => sum + bytes, 0);
  }
}

/** An imported id can be any text, so it never names a file itself. */
function fileName(moment: string, kind: FileKind): string {
  return `${createHash('sha256').update(moment).digest('hex').slice(0, 24)}.${EXTENSIONS[kind]}`;
}

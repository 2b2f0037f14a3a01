import { MOST_TOMBSTONES } from '../protocol/grant-messages.ts';
import type { Database } from '../system/database.ts';

/** The ids of devices, passkeys and pairings that were ended. None is ever accepted again. */
export class Tombstones {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(id: string, label: string): void {
    this.#db.run('INSERT OR IGNORE INTO tombstones VALUES (?, ?)', id, label);
  }

  has(id: string): boolean {
    return this.labelOf(id) !== undefined;
  }

  /** What it was listed as, so that its refused requests still appear under its name. */
  labelOf(id: string): string | undefined {
    return this.#db.get<{ label: string }>('SELECT label FROM tombstones WHERE id = ?', id)?.label;
  }

  latest(): string[] {
    const sql = 'SELECT id FROM tombstones ORDER BY rowid DESC LIMIT ?';
    return this.#db.all<{ id: string }>(sql, MOST_TOMBSTONES).map(({ id }) => id);
  }
}

import { WatchfulError } from '../protocol/errors.ts';
import { MOST_PASSKEYS, type Passkey } from '../protocol/grant.ts';
import type { Clock } from '../system/clock.ts';
import type { Database } from '../system/database.ts';
import type { Tombstones } from './tombstones.ts';

export type PinnedPasskey = Passkey & { createdMs: number };

/** The passkeys that this station takes as the owner's. The cloud's own list counts for nothing here. */
export class Passkeys {
  readonly #db: Database;
  readonly #tombstones: Tombstones;
  readonly #clock: Clock;

  constructor(db: Database, tombstones: Tombstones, clock: Clock) {
    this.#db = db;
    this.#tombstones = tombstones;
    this.#clock = clock;
  }

  list(): PinnedPasskey[] {
    return this.#db.all('SELECT id, public_key AS publicKey, name, created_ms AS createdMs FROM passkeys');
  }

  find(id: string): PinnedPasskey | undefined {
    return this.list().find((passkey) => passkey.id === id);
  }

  pin({ id, publicKey, name }: Passkey): void {
    if (this.#tombstones.has(id)) throw new WatchfulError('invalid', 'That passkey was removed. Make a new one.');
    if (this.list().length >= MOST_PASSKEYS) {
      throw new WatchfulError('limit', `A station has at most ${MOST_PASSKEYS} passkeys. Remove one first.`);
    }
    this.#db.run('INSERT OR IGNORE INTO passkeys VALUES (?, ?, ?, ?)', id, publicKey, name, Math.round(this.#clock()));
  }

  remove({ id, name }: Passkey): void {
    this.#db.transaction(() => {
      this.#tombstones.add(id, name);
      this.#db.run('DELETE FROM passkeys WHERE id = ?', id);
    });
  }

  /** Leaves no tombstones, since the same passkeys may pair the station again. */
  forgetAll(): void {
    this.#db.run('DELETE FROM passkeys');
  }
}

import { randomBytes } from 'node:crypto';
import type { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { WatchfulError } from '../protocol/errors.ts';
import { backUp } from './archive.ts';
import { stageRestore } from './restore.ts';

type Transfer = { kind: 'backup'; files: boolean } | { kind: 'restore' };

/** A backup is too large for one request, so the request gives a ticket, with which the console carries the bytes. */
export class BackupTransfers {
  readonly #dataFolder: string;
  readonly #restart: () => void;
  readonly #tickets = new LRUCache<string, Transfer>({ max: 10, ttl: 60_000 });

  constructor(dataFolder: string, restart: () => void) {
    this.#dataFolder = dataFolder;
    this.#restart = restart;
  }

  prepare(transfer: Transfer): { ticket: string } {
    const ticket = randomBytes(24).toString('base64url');
    this.#tickets.set(ticket, transfer);
    return { ticket };
  }

  download(ticket: string): Readable {
    return backUp(this.#dataFolder, this.#spend(ticket, 'backup'));
  }

  async upload(ticket: string, backup: Readable): Promise<void> {
    this.#spend(ticket, 'restore');
    await stageRestore(this.#dataFolder, backup);
    // The reply leaves first.
    setTimeout(this.#restart, 200);
  }

  #spend<Kind extends Transfer['kind']>(ticket: string, kind: Kind): Transfer & { kind: Kind } {
    const transfer = this.#tickets.get(ticket);
    this.#tickets.delete(ticket);
    if (transfer?.kind === kind) return transfer as Transfer & { kind: Kind };
    throw new WatchfulError('forbidden', 'That link was used, or has expired. Begin again under Station.');
  }
}

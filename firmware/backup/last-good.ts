import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { HISTORY_FILE } from '../history/schema.ts';
import { LIMITS } from '../protocol/limits.ts';
import { diskSpace, lastGoodPath } from '../system/folders.ts';
import { repeat } from '../system/repeat.ts';
import { ACCESS_FILE, copyDatabase, copyDatabaseAside, databasesIn, isDamage } from './database-copy.ts';
import { noteDamage, outdatedPath } from './recovery.ts';

const DAY_MS = 86_400_000;
const LOOK_EVERY_MS = 60_000;
/** A larger database is copied less often than daily, to spare the memory card. */
const BYTES_A_DAY = 10_000_000;

/** Keeps a last good copy of each database, for `recoverDatabases`. */
export class LastGoodCopies {
  readonly #dataFolder: string;
  readonly #log: Logger;
  readonly #trouble: (text: string) => void;
  readonly #failedMs = new Map<string, number>();
  #deletions = 0;
  readonly close: () => void;

  constructor(dataFolder: string, log: Logger, trouble: (text: string) => void) {
    this.#dataFolder = dataFolder;
    this.#log = log;
    this.#trouble = trouble;
    this.close = repeat(log, 'Keeping a last good copy', LOOK_EVERY_MS, () => this.copyWhatIsDue());
  }

  /** Copies who has access at once, so that no key and no Turn off is lost with the file. */
  readonly accessChanged = (): void => {
    const copy = lastGoodPath(this.#dataFolder, ACCESS_FILE);
    const outdated = outdatedPath(this.#dataFolder);
    try {
      if (existsSync(copy)) renameSync(copy, outdated);
      copyDatabase(join(this.#dataFolder, ACCESS_FILE), copy);
      rmSync(outdated, { force: true });
    } catch (error) {
      this.#log.error(`Keeping a last good copy failed: ${(error as Error).message}`);
    }
  };

  /** What the owner has deleted must not live on in the copy. A new one follows within a minute. */
  historyDeleted(): void {
    this.#deletions += 1;
    rmSync(lastGoodPath(this.#dataFolder, HISTORY_FILE), { force: true });
  }

  async copyWhatIsDue(): Promise<void> {
    if (!existsSync(lastGoodPath(this.#dataFolder, ACCESS_FILE))) this.accessChanged();
    for (const file of databasesIn(this.#dataFolder)) {
      if (file !== ACCESS_FILE && this.#isDue(file)) await this.#copy(file);
    }
  }

  #isDue(file: string): boolean {
    const { size } = statSync(join(this.#dataFolder, file));
    const copiedMs = statSync(lastGoodPath(this.#dataFolder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const ageMs = Math.abs(Date.now() - Math.max(copiedMs, this.#failedMs.get(file) ?? 0));
    const hasRoom = diskSpace(this.#dataFolder).freeBytes > size + LIMITS.freeDiskBytes / 2;
    return hasRoom && ageMs > DAY_MS * Math.max(1, size / BYTES_A_DAY);
  }

  async #copy(file: string): Promise<void> {
    const deletions = this.#deletions;
    try {
      await copyDatabaseAside(join(this.#dataFolder, file), lastGoodPath(this.#dataFolder, file));
      if (deletions !== this.#deletions) this.historyDeleted();
    } catch (error) {
      this.#failedMs.set(file, Date.now());
      if (!isDamage(error)) throw error;
      noteDamage(this.#dataFolder);
      this.#trouble(`${file} is damaged. Restart the station, which repairs it.`);
    }
  }
}

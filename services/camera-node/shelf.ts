import { glob, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compactDecrypt } from 'jose/jwe/compact/decrypt';
import { CompactEncrypt } from 'jose/jwe/compact/encrypt';
import writeFileAtomic from 'write-file-atomic';
import type { HoldingTerms } from '../../firmware/protocol/node-holding.ts';
import type { Held, HeldStill } from './held.ts';

/** A hub that is there confirms a still sooner than this, so nothing is written then. */
const SHELVE_AFTER_MS = 2000;

interface ShelfOptions {
  dataFolder: string;
  held: Held;
  /** Stills from before a restart are held again, and have yet to be sent. */
  onFound(stills: HeldStill[]): void;
  onProblem(problem: string): void;
}

/**
 * A copy of the held stills on the card, each as `held/<the hub's time in ms>.jwe`. They are unmasked, so they are
 * sealed with a key that the hub gives and the node never stores.
 */
export class Shelf {
  readonly #options: ShelfOptions;
  readonly #folder: string;
  readonly #files = new Map<HeldStill, string>();
  #terms: { key: Buffer; hubAheadMs: number } | undefined;
  #searched = false;
  #toClear = false;

  constructor(options: ShelfOptions) {
    this.#options = options;
    this.#folder = join(options.dataFolder, 'held');
  }

  open({ key, nowMs }: HoldingTerms): void {
    this.#terms = { key: Buffer.from(key, 'hex'), hubAheadMs: nowMs - performance.now() };
  }

  clear(): void {
    this.#terms = undefined;
    this.#toClear = true;
  }

  /** Runs until the signal is given, and then shelves what is left. */
  async run(signal: AbortSignal): Promise<void> {
    do {
      await sleep(SHELVE_AFTER_MS / 2, undefined, { signal }).catch(() => {});
      await this.#update(signal.aborted ? Infinity : performance.now() - SHELVE_AFTER_MS).catch((error) =>
        this.#options.onProblem(`Held pictures cannot be kept in ${this.#folder} (${error.code}). Check the card.`),
      );
    } while (!signal.aborted);
  }

  async #update(beforeMs: number): Promise<void> {
    if (this.#toClear) {
      this.#toClear = false;
      this.#files.clear();
      await rm(this.#folder, { recursive: true, force: true });
    }
    if (!this.#terms) return;
    const { key, hubAheadMs } = this.#terms;
    if (!this.#searched) await this.#search(key, hubAheadMs);
    const held = new Set(this.#options.held.stills);
    for (const [still, path] of this.#files) {
      if (held.has(still)) continue;
      await rm(path, { force: true });
      this.#files.delete(still);
    }
    for (const still of held) {
      if (this.#files.has(still) || still.atMs > beforeMs) continue;
      const path = join(this.#folder, `${Math.round(still.atMs + hubAheadMs)}.jwe`);
      const sealing = new CompactEncrypt(still.jpeg).setProtectedHeader({ alg: 'dir', enc: 'A256GCM' });
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFileAtomic(path, await sealing.encrypt(key));
      this.#files.set(still, path);
    }
  }

  async #search(key: Buffer, hubAheadMs: number): Promise<void> {
    this.#searched = true;
    for (const name of (await Array.fromAsync(glob('*', { cwd: this.#folder }))).sort()) {
      const path = join(this.#folder, name);
      const opened = await compactDecrypt(await readFile(path), key).catch(() => undefined);
      if (!opened) await rm(path);
      else this.#files.set({ jpeg: opened.plaintext, atMs: Number.parseInt(name, 10) - hubAheadMs }, path);
    }
    if (this.#toClear) return;
    const found = [...this.#files.keys()];
    for (const still of found) this.#options.held.add(still);
    this.#options.onFound(found);
  }
}

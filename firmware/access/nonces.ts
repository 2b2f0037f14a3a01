import { createHmac, randomBytes } from 'node:crypto';
import { hashOf, newId } from '../protocol/grant-secrets.ts';
import type { Clock } from '../system/clock.ts';

const NONCE_MS = 5 * 60_000;

/**
 * Nonces carry their own proof, so asking for many costs the station nothing. Only their uses are remembered.
 * The secret lives as long as that memory, so nothing can be replayed after a restart.
 */
export class Nonces {
  readonly #secret = randomBytes(32);
  readonly #spent = new Map<string, number>();
  readonly #clock: Clock;
  #latestMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Never goes back, or a forgotten use could be repeated. */
  #now(): number {
    this.#latestMs = Math.max(this.#latestMs, Math.round(this.#clock()));
    return this.#latestMs;
  }

  #seal(issuedMs: string, id: string): string {
    const text = `${issuedMs}.${id}`;
    return `${text}.${createHmac('sha256', this.#secret).update(text).digest('base64url')}`;
  }

  issue(): string {
    return this.#seal(String(this.#now()), newId());
  }

  /** True once for each `use` of a fresh nonce. Call it only after the signature over both has been checked. */
  spend(nonce: string, use: string): boolean {
    const nowMs = this.#now();
    const [issuedMs = '', id = ''] = nonce.split('.');
    if (hashOf(nonce) !== hashOf(this.#seal(issuedMs, id)) || nowMs - Number(issuedMs) >= NONCE_MS) return false;
    for (const [old, spentMs] of this.#spent) {
      if (nowMs - spentMs < NONCE_MS) break;
      this.#spent.delete(old);
    }
    if (this.#spent.has(`${id} ${use}`)) return false;
    this.#spent.set(`${id} ${use}`, nowMs);
    return true;
  }
}

import type { Clock } from '../system/clock.ts';

/** A token bucket for each name. */
export class Allowance {
  readonly #buckets = new Map<string, { tokens: number; atMs: number }>();
  readonly #perMs: number;
  readonly #burst: number;
  readonly #clock: Clock;

  constructor({ perMinute, burst }: { perMinute: number; burst: number }, clock: Clock) {
    this.#perMs = perMinute / 60_000;
    this.#burst = burst;
    this.#clock = clock;
  }

  /** Returns false if there is nothing left to take. */
  take(name: string): boolean {
    const atMs = this.#clock();
    const last = this.#buckets.get(name) ?? { tokens: this.#burst, atMs };
    const tokens = Math.min(this.#burst, last.tokens + Math.max(0, atMs - last.atMs) * this.#perMs);
    this.#buckets.set(name, { tokens: tokens >= 1 ? tokens - 1 : tokens, atMs });
    return tokens >= 1;
  }

  giveBack(name: string): void {
    const bucket = this.#buckets.get(name);
    if (bucket) bucket.tokens += 1;
  }
}

import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import type { Bus } from '../parts.ts';

const CALL_MS = 60_000 / LIMITS.callsPerMinute;
const SHARE_AFTER_MS = 200;

/** A token bucket for each caller, kept as the time at which it is full again. Replicas tell each other what was spent. */
export class RateLimit {
  readonly #fullAtMs = new LRUCache<string, number>({ maxSize: 100_000, sizeCalculation: () => 1 });
  readonly #unshared = new Map<string, number>();
  readonly #clock: () => number;
  readonly #share: () => void;

  constructor(bus: Bus, clock: () => number) {
    const self = crypto.randomUUID();
    this.#clock = clock;
    this.#share = () => {
      void bus.publish('calls-spent', JSON.stringify([self, [...this.#unshared]]));
      this.#unshared.clear();
    };
    bus.subscribe('calls-spent', (message) => {
      const [from, spent]: [string, [string, number][]] = JSON.parse(message);
      if (from !== self) for (const [caller, calls] of spent) this.#fullAtMs.set(caller, this.#after(caller, calls));
    });
  }

  #after(caller: string, calls: number): number {
    const nowMs = this.#clock();
    // The cap keeps a clock that was set back from locking everyone out.
    const owedMs = Math.min((this.#fullAtMs.get(caller) ?? 0) - nowMs, LIMITS.callBurst * CALL_MS);
    return nowMs + Math.max(0, owedMs) + calls * CALL_MS;
  }

  /** Past the limit it spends nothing, sets `Retry-After` and throws. */
  spend(caller: string, reply: Pick<FastifyReply, 'header'>, calls = 1): void {
    const fullAtMs = this.#after(caller, calls);
    const waitS = Math.ceil((fullAtMs - this.#clock() - LIMITS.callBurst * CALL_MS) / 1000);
    if (waitS > 0) {
      this.#fullAtMs.set(caller, fullAtMs - calls * CALL_MS);
      reply.header('retry-after', waitS);
      const limit = `${LIMITS.callsPerMinute} calls a minute, in bursts of ${LIMITS.callBurst}`;
      throw new WatchfulError('limit', `The limit is ${limit}. Try again in ${waitS} s.`);
    }
    this.#fullAtMs.set(caller, fullAtMs);
    if (this.#unshared.size === 0) setTimeout(this.#share, SHARE_AFTER_MS).unref();
    this.#unshared.set(caller, (this.#unshared.get(caller) ?? 0) + calls);
  }
}

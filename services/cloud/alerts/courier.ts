import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { GuardedRequest, OutboundRequest } from './guarded-request.ts';

/** Posts to one receiver keep their order, but none waits longer than this for the one before: it may be a fall. */
const TURN_MS = 1000;

export type Post = Pick<OutboundRequest, 'headers' | 'body'> & { url: string };

export interface Delivery {
  /** Absent on success. It is written for the owner, and holds no more of the address than its host. */
  failure?: string;
  status?: number;
}

/** Posts to webhooks and push services, with a queue for each receiver and one more try after a failure. */
export class Courier {
  readonly #request: GuardedRequest;
  readonly #metrics: Metrics;
  readonly #retryAfterMs: number;
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(request: GuardedRequest, metrics: Metrics, retryAfterMs = 3000) {
    this.#request = request;
    this.#metrics = metrics;
    this.#retryAfterMs = retryAfterMs;
    setMaxListeners(0, this.#closing.signal);
  }

  /**
   * `prepare` runs just before each attempt, and calls the delivery off by returning nothing.
   * Rejects if the cloud stops first, so that the hub keeps the alert.
   */
  async deliver(
    channel: 'webhook' | 'push',
    receiver: string,
    prepare: () => Promise<Post | undefined>,
  ): Promise<Delivery | undefined> {
    const attempt = async (): Promise<Delivery | undefined> => {
      const post = await prepare();
      return post && this.#post(post);
    };
    let delivery = await this.#inTurn(receiver, attempt);
    if (delivery?.failure) {
      await sleep(this.#retryAfterMs, undefined, { signal: this.#closing.signal }).catch(() => this.#failIfClosed());
      delivery = await attempt();
    }
    if (delivery) this.#metrics.count('deliveries', [channel, delivery.failure ? 'failed' : 'sent']);
    return delivery;
  }

  close(): void {
    this.#closing.abort();
  }

  #failIfClosed(): void {
    if (this.#closing.signal.aborted) throw new WatchfulError('unavailable', 'The cloud is restarting. Try again.');
  }

  async #inTurn<Result>(receiver: string, work: () => Promise<Result>): Promise<Result> {
    const before = this.#queues.get(receiver);
    const { promise: turnOver, resolve: endTurn } = Promise.withResolvers<void>();
    this.#queues.set(receiver, turnOver);
    void turnOver.then(() => this.#queues.get(receiver) === turnOver && this.#queues.delete(receiver));
    await before;
    const timer = setTimeout(endTurn, TURN_MS);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      endTurn();
    }
  }

  async #post({ url, ...post }: Post): Promise<Delivery> {
    const timeout = AbortSignal.timeout(LIMITS.webhookTimeoutMs);
    try {
      const signal = AbortSignal.any([timeout, this.#closing.signal]);
      const response = await this.#request(url, { ...post, method: 'POST', signal });
      const { statusCode: status = 0 } = response.destroy();
      return status >= 200 && status < 300 ? { status } : { status, failure: `It answered with status ${status}.` };
    } catch (error) {
      this.#failIfClosed();
      if (error instanceof WatchfulError) return { failure: error.message };
      if (timeout.aborted) return { failure: `It did not answer within ${LIMITS.webhookTimeoutMs / 1000} s.` };
      return { failure: `It could not be reached (${(error as NodeJS.ErrnoException).code ?? 'no connection'}).` };
    }
  }
}

/** The columns in which a receiver keeps how its latest delivery went. */
export function deliveryColumns(
  { failure }: Delivery,
  nowMs: number,
): { last_failure: string | null; last_sent_ms?: number } {
  return failure ? { last_failure: failure } : { last_failure: null, last_sent_ms: nowMs };
}

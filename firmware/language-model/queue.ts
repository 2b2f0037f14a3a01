/** A model on a small machine can take this long to load and answer. */
export const ANSWER_WITHIN_MS = 60_000;
export const MOST_WAITING = 32;

export type Job = (signal: AbortSignal) => Promise<void>;
export type Lane = 'check' | 'description';

/** Gives the model one job at a time. Checks go first, and a full lane drops its oldest job. */
export class ModelQueue {
  readonly #lanes: Record<Lane, Map<string, Job>> = { check: new Map(), description: new Map() };
  readonly #onEnd: (error?: Error) => void;
  #running: { lane: Lane; key: string; job: Job; abort: AbortController } | undefined;

  /** `onEnd` hears how each job went, unless it was called off. */
  constructor(onEnd: (error?: Error) => void) {
    this.#onEnd = onEnd;
  }

  get waiting(): number {
    return this.#lanes.check.size + this.#lanes.description.size;
  }

  /** Replaces a waiting job with the same key. Returns false if another had to be dropped. */
  add(lane: Lane, key: string, job: Job): boolean {
    const running = this.#running;
    if (lane === 'check' && running?.lane === 'description' && !running.abort.signal.aborted) {
      running.abort.abort();
      this.add(running.lane, running.key, running.job);
    }
    const jobs = this.#lanes[lane].set(key, job);
    const [oldest = ''] = jobs.keys();
    const fits = jobs.size <= MOST_WAITING;
    if (!fits) jobs.delete(oldest);
    if (!running) void this.#work();
    return fits;
  }

  clear(): void {
    for (const jobs of Object.values(this.#lanes)) jobs.clear();
    this.#running?.abort.abort();
  }

  async #work(): Promise<void> {
    while (this.waiting > 0) {
      const lane = this.#lanes.check.size > 0 ? 'check' : 'description';
      const [key, job] = this.#lanes[lane].entries().next().value as [string, Job];
      const abort = new AbortController();
      this.#lanes[lane].delete(key);
      this.#running = { lane, key, job, abort };
      const signal = AbortSignal.any([abort.signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]);
      const error = await job(signal).catch((failure: Error) => failure);
      if (!abort.signal.aborted) this.#onEnd(error ?? undefined);
    }
    this.#running = undefined;
  }
}

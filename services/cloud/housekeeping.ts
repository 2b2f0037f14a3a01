import type { Logger } from 'pino';

/** Work that repeats until the cloud closes. No job overlaps itself, and a failure is logged and tried again. */
export class Housekeeping {
  readonly #log: Logger;
  readonly #timers: NodeJS.Timeout[] = [];
  readonly #running = new Map<unknown, Promise<unknown>>();

  constructor(log: Logger) {
    this.#log = log;
  }

  readonly every = (intervalMs: number, work: () => Promise<unknown>): void => {
    const run = (): void => {
      if (this.#running.has(work)) return;
      const logged = work().catch((err) => this.#log.error({ err }, 'Housekeeping failed, and will run again.'));
      this.#running.set(
        work,
        logged.finally(() => this.#running.delete(work)),
      );
    };
    this.#timers.push(setInterval(run, intervalMs).unref());
  };

  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all(this.#running.values());
  }
}

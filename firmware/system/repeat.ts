import type { Logger } from 'pino';

/** Runs a job at an interval, never two at once. A failure is logged, and the job runs again. Returns how to stop. */
export function repeat(log: Logger, what: string, everyMs: number, job: () => unknown): () => void {
  let running = false;
  const timer = setInterval(async () => {
    if (running) return;
    running = true;
    try {
      await job();
    } catch (error) {
      log.error(`${what} failed: ${(error as Error).message}`);
    } finally {
      running = false;
    }
  }, everyMs);
  return () => clearInterval(timer);
}

import { z } from 'zod';
import { ERROR_CODES, WatchfulError } from './errors.ts';

/** How a call ended, in a form that can be sent. */
export const Outcome = z.union([
  z.object({ ok: z.literal(true), output: z.unknown().optional() }),
  z.object({ ok: z.literal(false), code: z.enum(ERROR_CODES), message: z.string().max(2000) }),
]);
export type Outcome = z.output<typeof Outcome>;

/** Only a `WatchfulError` is written to be shown. Any other goes to `report`, and the caller learns nothing of it. */
export async function outcomeOf(work: () => unknown, report: (error: unknown) => void): Promise<Outcome> {
  try {
    return { ok: true, output: await work() };
  } catch (error) {
    if (error instanceof WatchfulError) return { ok: false, code: error.code, message: error.message.slice(0, 2000) };
    report(error);
    return { ok: false, code: 'internal', message: 'Something went wrong inside Watchful. Try again.' };
  }
}

interface Waiting {
  resolve(output: unknown): void;
  reject(error: unknown): void;
  timer: NodeJS.Timeout;
}

/** Calls that were sent, and wait for their reply or their deadline. */
export class OpenCalls {
  readonly #waiting = new Map<number, Waiting>();
  #lastId = 0;

  get size(): number {
    return this.#waiting.size;
  }

  open(deadlineMs: number): { id: number; reply: Promise<unknown> } {
    const id = ++this.#lastId;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const timer = setTimeout(() => {
      this.fail(id, new WatchfulError('unavailable', `No answer came within ${deadlineMs / 1000} s. Try again.`));
    }, deadlineMs);
    this.#waiting.set(id, { resolve, reject, timer });
    return { id, reply: promise };
  }

  settle(id: number, outcome: Outcome): void {
    if (outcome.ok) this.#take(id)?.resolve(outcome.output);
    else this.fail(id, new WatchfulError(outcome.code, outcome.message));
  }

  fail(id: number, error: unknown): void {
    this.#take(id)?.reject(error);
  }

  failAll(error: unknown): void {
    for (const id of this.#waiting.keys()) this.fail(id, error);
  }

  #take(id: number): Waiting | undefined {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    clearTimeout(waiting?.timer);
    return waiting;
  }
}

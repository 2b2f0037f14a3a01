// The assistants' lane: one thread, which exists only while it is used, and serves the connections in turn.
import { Worker } from 'node:worker_threads';
import { WatchfulError } from '../protocol/errors.ts';
import type { Outcome } from '../protocol/link-calls.ts';
import type { Job, Result } from './job.ts';

const IDLE_MS = 120_000;
const DEADLINE_MS = 20_000;
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 128 };

type Turn = PromiseWithResolvers<Result> & { job: Job };
type Reply = { outcome: Outcome; fault?: unknown };

const stopping = (): Error => new WatchfulError('unavailable', 'The station is stopping. Ask again in a minute.');
const tooMuch = (): Error =>
  new WatchfulError('limit', 'That is too much to search at once. Ask about a shorter period.');

export class Lane {
  readonly #dataFolder: string;
  /** In the order in which the connections will be served. */
  readonly #waiting = new Map<string, Turn[]>();
  readonly #idle = setTimeout(() => this.#busy || this.#stopThread(), IDLE_MS).unref();
  readonly #overdue = setTimeout(() => this.#busy && this.#stopThread(tooMuch()), DEADLINE_MS).unref();
  #thread: Worker | undefined;
  #reply: PromiseWithResolvers<Reply> | undefined;
  #busy = false;
  #closed = false;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
  }

  run(connection: string, job: Job): Promise<Result> {
    const turn = { ...Promise.withResolvers<Result>(), job };
    this.#waiting.set(connection, [...(this.#waiting.get(connection) ?? []), turn]);
    if (!this.#busy) void this.#serve();
    return turn.promise;
  }

  async #serve(): Promise<void> {
    this.#busy = true;
    // A map's iterator also reaches what is added meanwhile.
    for (const [connection, [turn]] of this.#waiting) {
      if (turn) await this.#onThread(turn.job).then(turn.resolve, turn.reject);
      const rest = this.#waiting.get(connection)?.slice(1) ?? [];
      this.#waiting.delete(connection);
      if (rest.length > 0) this.#waiting.set(connection, rest);
    }
    this.#busy = false;
    this.#idle.refresh();
  }

  async #onThread(job: Job): Promise<Result> {
    if (this.#closed) throw stopping();
    this.#thread ??= this.#startThread();
    this.#thread.postMessage(job);
    this.#reply = Promise.withResolvers();
    this.#overdue.refresh();
    const { outcome, fault } = await this.#reply.promise;
    if (outcome.ok) return outcome.output as Result;
    throw fault ?? new WatchfulError(outcome.code, outcome.message);
  }

  #startThread(): Worker {
    const entry = new URL(import.meta.resolve('#dist/answering.js'));
    const thread = new Worker(entry, { workerData: this.#dataFolder, resourceLimits: THREAD_LIMITS });
    thread.on('message', (reply: Reply) => this.#thread === thread && this.#reply?.resolve(reply));
    return thread.on('error', (error: NodeJS.ErrnoException) => {
      if (this.#thread === thread) void this.#stopThread(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooMuch() : error);
    });
  }

  /** The job under way, if there is one, fails with `why`. */
  async #stopThread(why?: Error): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    this.#reply?.reject(why);
    await thread?.terminate();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#idle);
    clearTimeout(this.#overdue);
    await this.#stopThread(stopping());
  }
}

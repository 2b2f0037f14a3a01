import { Worker } from 'node:worker_threads';
import { WatchfulError } from '../../protocol/errors.ts';
import { disableTelemetry } from './engine-onnx.ts';
import type { Job, JobResults, Reply, ThreadSetup } from './jobs.ts';

/** Two for each of the most cameras that a station may have. A waiting job holds at most a few hundred kilobytes. */
export const MOST_WAITING_JOBS = 128;

/** Runs jobs in order on a worker thread, which starts with the first job and again after a crash. */
export class InferenceThread {
  readonly #setup: ThreadSetup;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #worker: Worker | undefined;
  #closed = false;

  constructor(setup: ThreadSetup) {
    this.#setup = setup;
    disableTelemetry();
  }

  async run<Asked extends Job>(job: Asked): Promise<JobResults[Asked['model']]> {
    if (this.#closed) throw new WatchfulError('unavailable', 'The models have been stopped.');
    if (this.#waiting.length >= MOST_WAITING_JOBS) {
      throw new WatchfulError('limit', `${MOST_WAITING_JOBS} pictures are already waiting to be analysed.`);
    }
    this.#worker ??= this.#start();
    this.#worker.ref();
    this.#worker.postMessage(job, [job.crop.rgb.buffer]);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if ('result' in reply) return reply.result as JobResults[Asked['model']];
    const reason = reply.error instanceof Error ? reply.error.message : String(reply.error);
    throw new WatchfulError('unavailable', `The ${job.model} model failed: ${reason}`, { cause: reply.error });
  }

  async close(): Promise<void> {
    this.#closed = true;
    // Ending a thread in the middle of native code can abort the process, so the last job is awaited.
    const last = this.#waiting.pop();
    if (last) last(await new Promise<Reply>((resolve) => this.#waiting.push(resolve)));
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(new URL(import.meta.resolve('#dist/inference.js')), {
      workerData: this.#setup,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    let error: unknown = 'its thread ended';
    worker.on('message', (reply: Reply) => {
      this.#waiting.shift()?.(reply);
      if (this.#waiting.length === 0) worker.unref();
    });
    worker.on('error', (thrown) => {
      error = thrown;
    });
    worker.on('exit', () => {
      this.#worker = undefined;
      for (const settle of this.#waiting.splice(0)) settle({ error });
    });
    return worker;
  }
}

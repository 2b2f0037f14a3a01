import { type ChildProcess, fork } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Observation } from '../../protocol/observations.ts';
import { BEAT_MS, type Call, type Report, type Setup } from './messages.ts';

/** Beats are counted, not timed, so a hub that was itself held up blames nobody. Starting may scan all of GStreamer. */
const MISSED_BEATS = { running: 5, starting: 45 };
const MOST_CALLS = 4096;

/** The hub's environment may hold secrets. `GST_DEBUG` is left out as well, since it would log addresses. */
const PASSED_ON =
  /^(PATH|HOME|TMPDIR|TZ|LANG|LD_LIBRARY_PATH|NODE_EXTRA_CA_CERTS|WATCHFUL_CACHE)$|^(XDG|LIBVA|LIBCAMERA|GST(?!_DEBUG))_/;

const TUNING = {
  UV_THREADPOOL_SIZE: '6',
  // glibc would keep a heap for each of GStreamer's many threads, and never give their memory back.
  MALLOC_ARENA_MAX: '1',
};

/** Its heap is small and its pictures are large. Left alone, V8 would mark the whole heap after every few of them. */
const NODE_FLAGS = [
  '--expose-gc',
  '--max-semi-space-size=2',
  '--heap-growing-percent=500',
  '--no-concurrent-array-buffer-sweeping',
  '--v8-pool-size=1',
];

export interface ChildListener {
  observe(observation: Observation): void;
  say(line: string): void;
  /** It has ended by itself, or was ended for hanging. */
  died(how: NodeJS.Signals | 'hung' | `status ${number}`): void;
}

/** One life of the vision process, from the hub's side. */
export class VisionChild {
  readonly #process: ChildProcess;
  readonly #listener: ChildListener;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #watchdog: NodeJS.Timeout;
  #beatsLeft = MISSED_BEATS.starting;
  #lastId = 0;
  #over = false;
  readonly exited: Promise<void>;

  constructor(setup: Setup, listener: ChildListener) {
    this.#listener = listener;
    const passed = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
    this.#process = fork(fileURLToPath(import.meta.resolve('#dist/vision.js')), [JSON.stringify(setup)], {
      env: { ...Object.fromEntries(passed), ...TUNING },
      execArgv: NODE_FLAGS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.exited = new Promise((resolve) => this.#process.once('exit', () => resolve()).once('error', () => resolve()));
    this.#process.on('message', (report: Report) => this.#hear(report));
    this.#process.on('exit', (status, signal) => this.#end(signal ?? `status ${status ?? 0}`));
    this.#process.on('error', (error) => {
      listener.say(error.message);
      this.#end('status 1');
    });
    if (this.#process.stderr) createInterface(this.#process.stderr).on('line', listener.say);
    this.#watchdog = setInterval(() => {
      if (this.#beatsLeft-- <= 0) this.#end('hung');
    }, BEAT_MS);
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  async call(name: string, input: unknown): Promise<unknown> {
    if (this.#over) throw restarting();
    if (this.#calls.size >= MOST_CALLS) throw new WatchfulError('limit', 'Video processing is overloaded. Try again.');
    const call: Call = { id: ++this.#lastId, name, input };
    const answer = Promise.withResolvers();
    this.#process.send(call, () => {});
    this.#calls.set(call.id, answer);
    return await answer.promise;
  }

  /** Nothing that it has still to say is heard. */
  kill(): void {
    this.#over = true;
    clearInterval(this.#watchdog);
    this.#process.kill('SIGKILL');
    for (const { reject } of this.#calls.values()) reject(restarting());
    this.#calls.clear();
  }

  #end(how: Parameters<ChildListener['died']>[0]): void {
    if (this.#over) return;
    this.kill();
    this.#listener.died(how);
  }

  #hear(report: Report): void {
    if (this.#over) return;
    this.#beatsLeft = MISSED_BEATS.running;
    if (report.type === 'observations') {
      for (const observation of report.observations) this.#listener.observe(observation);
      return;
    }
    const answer = this.#calls.get(report.id);
    this.#calls.delete(report.id);
    if (report.type === 'result') answer?.resolve(report.result);
    else answer?.reject(new WatchfulError(report.code, report.message));
  }
}

export function restarting(): WatchfulError {
  return new WatchfulError('unavailable', 'Video processing stopped, and is starting again. Try again in a moment.');
}

import { isDeepStrictEqual } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { MotionSignal } from '../motion-signal.ts';
import { type OnvifLogin, QUIETLY } from './onvif-jobs.ts';

const RESTART_AFTER_MS = 30_000;
/** A camera's answer is read whole, so an endless one must end the thread and not the hub. */
const THREAD_LIMITS = { maxOldGenerationSizeMb: 64, maxYoungGenerationSizeMb: 2 };

export interface MotionReport {
  camera: string;
  on: boolean;
}

/** ONVIF cameras' own motion signals. One thread serves them all, and runs only while there are any. */
export class OnvifEvents {
  readonly #log: Logger;
  readonly #onMotion: (report: MotionReport) => void;
  #logins: Record<string, OnvifLogin> = {};
  #stop = (): void => {};

  constructor(log: Logger, onMotion: (report: MotionReport) => void) {
    this.#log = log;
    this.#onMotion = onMotion;
  }

  /** `logins` are by camera id. */
  follow(logins: Record<string, OnvifLogin>): void {
    if (isDeepStrictEqual(logins, this.#logins)) return;
    this.#logins = logins;
    this.#restart();
  }

  #restart(): void {
    this.#stop();
    const cameras = Object.keys(this.#logins);
    if (cameras.length === 0) return;
    const signals = new Map(
      cameras.map((camera) => [camera, new MotionSignal((on) => this.#onMotion({ camera, on }))]),
    );
    const entry = new URL(import.meta.resolve('#dist/onvif-events.js'));
    const worker = new Worker(entry, { workerData: this.#logins, resourceLimits: THREAD_LIMITS, execArgv: QUIETLY });
    let again: NodeJS.Timeout | undefined;
    worker.on('message', ({ camera, on }: MotionReport) => signals.get(camera)?.set(on));
    worker.on('error', ({ message }: Error) => this.#log.warn(`Following ONVIF motion events failed: ${message}`));
    worker.on('exit', () => {
      again = setTimeout(() => this.#restart(), RESTART_AFTER_MS);
    });
    this.#stop = () => {
      clearTimeout(again);
      worker.removeAllListeners('exit').removeAllListeners('message').terminate();
      for (const signal of signals.values()) signal.set(false);
    };
  }
}

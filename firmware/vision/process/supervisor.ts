import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Logger } from 'pino';
import type { CameraHealth, WatchedCamera } from '../../protocol/camera-setup.ts';
import type { Observation } from '../../protocol/observations.ts';
import type { Clock } from '../../system/clock.ts';
import type { EngineName } from '../models/inference.ts';
import { restarting, VisionChild } from './child.ts';
import type { JobInput, JobName, JobResult } from './jobs.ts';
import { monotonicMs } from './messages.ts';
import { Suspects } from './suspects.ts';

const RESTART_MS = { first: 250, longest: 10_000 };
/** A process that lasted this long was a good one. */
const STEADY_MS = 30_000;
/** The time that the last clips get when the hub stops. */
const FINISH_MS = 5000;
/** What a decoder does on video that it cannot bear. Whatever else ends the process says nothing about any camera. */
const DECODER_DEATHS = ['SIGSEGV', 'SIGBUS', 'SIGABRT', 'SIGILL', 'SIGFPE'];

export interface VisionOptions {
  incomingFolder: string;
  engine?: EngineName;
  log: Logger;
  clock?: Clock;
  observe(observation: Observation): void;
}

/** Keeps a vision process running from the first time that one is needed, and tells each new one what it has to know. */
export class Supervisor {
  readonly #options: VisionOptions;
  readonly clock: Clock;
  readonly #kept = new Map<JobName, unknown>();
  readonly #suspects = new Suspects();
  #cameras: WatchedCamera[] = [];
  #child: VisionChild | undefined;
  #restartMs = RESTART_MS.first;
  #restart: NodeJS.Timeout | undefined;
  #admission: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: VisionOptions) {
    this.#options = options;
    this.clock = options.clock ?? Date.now;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>> {
    if (this.#closed) throw restarting();
    return (await (this.#child ?? this.#spawn()).call(name, input)) as JobResult<Name>;
  }

  /** A setting: the job runs now, and again in each later process before its cameras start. */
  keep<Name extends JobName>(name: Name, input: JobInput<Name>): void {
    this.#kept.set(name, input);
    this.#tell(name, input);
  }

  watch(cameras: readonly WatchedCamera[]): void {
    this.#cameras = [...cameras];
    if (this.#child) this.#admit();
    else if (cameras.length > 0 && !this.#restart && !this.#closed) this.#spawn();
  }

  /** Begins anew at once. Nothing more is heard from the old process. */
  restart(): void {
    if (!this.#child) return;
    this.#child.kill();
    this.#report(this.#cameras, { state: 'starting' });
    this.#spawn();
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const timer of [this.#restart, this.#admission]) clearTimeout(timer);
    const child = this.#child;
    const impatience = setTimeout(() => child?.kill(), FINISH_MS);
    await child?.call('finish', undefined).catch(() => {});
    clearTimeout(impatience);
    child?.kill();
    await child?.exited;
  }

  #spawn(): VisionChild {
    const { engine, log } = this.#options;
    const incomingFolder = resolve(this.#options.incomingFolder);
    const bornMs = monotonicMs();
    clearTimeout(this.#restart);
    this.#restart = undefined;
    let lastLine = '';
    this.#child = new VisionChild(
      { incomingFolder, engine, clockOffsetMs: this.clock() - bornMs },
      {
        observe: (observation) => {
          if (observation.type !== 'clip' || dirname(observation.path) === incomingFolder) this.#observe(observation);
        },
        say(line) {
          // Some cameras take their password in the address's path.
          if (line.trim() && line !== lastLine) log.warn(`Video: ${line.replace(/\b(rtsp|http)s?:\/\/\S+/g, '…')}`);
          lastLine = line;
        },
        died: (how) => this.#mourn(how, monotonicMs() - bornMs),
      },
    );
    this.#clearDrafts();
    for (const [name, input] of this.#kept) this.#tell(name, input);
    this.#admit();
    return this.#child;
  }

  #mourn(how: string, livedMs: number): void {
    this.#child = undefined;
    if (this.#closed) return;
    this.#options.log.error(`Video processing ended (${how}), and is being started again.`);
    this.#report(this.#cameras, { state: 'down', reason: 'Video processing stopped, and is starting again.' });
    const ids = this.#cameras.map(({ id }) => id);
    const blamed = DECODER_DEATHS.includes(how) && this.#suspects.crashed(ids, monotonicMs());
    const reason = 'Its video crashes the decoder, so it is left out for a while. Choose another codec on the camera.';
    this.#report(
      this.#cameras.filter(({ id }) => id === blamed),
      { state: 'down', reason },
    );
    this.#restartMs = livedMs > STEADY_MS ? RESTART_MS.first : Math.min(RESTART_MS.longest, 2 * this.#restartMs);
    this.#restart = setTimeout(() => this.#spawn(), this.#restartMs);
  }

  #admit(): void {
    clearTimeout(this.#admission);
    const nowMs = monotonicMs();
    const waits = this.#cameras.map(({ id }) => this.#suspects.waitMs(id, nowMs));
    this.#tell(
      'watch',
      this.#cameras.filter((_, index) => waits[index] === 0),
    );
    const nextMs = Math.min(...waits.filter((waitMs) => waitMs > 0));
    if (nextMs < Infinity && !this.#closed) this.#admission = setTimeout(() => this.#admit(), nextMs + 1);
  }

  #tell(name: JobName, input: unknown): void {
    const child = this.#child;
    child?.call(name, input).catch((error: Error) => {
      if (child === this.#child && !this.#closed) this.#options.log.error(`Video could not ${name}: ${error.message}`);
    });
  }

  #report(cameras: readonly WatchedCamera[], health: Omit<CameraHealth, 'sinceMs'>): void {
    const sinceMs = this.clock();
    for (const { id } of cameras) this.#observe({ type: 'health', camera: id, health: { ...health, sinceMs } });
  }

  #observe(observation: Observation): void {
    try {
      this.#options.observe(observation);
    } catch (error) {
      this.#options.log.error(`A ${observation.type} could not be recorded: ${(error as Error).message}`);
    }
  }

  /** Clips that an earlier process left half written. */
  #clearDrafts(): void {
    const { incomingFolder, log } = this.#options;
    try {
      const drafts = readdirSync(incomingFolder).filter((name) => name.startsWith('clip-'));
      for (const name of drafts) rmSync(join(incomingFolder, name), { force: true });
    } catch (error) {
      log.error(`Unfinished clips could not be cleared away: ${(error as Error).message}`);
    }
  }
}

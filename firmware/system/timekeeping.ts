import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { Logger } from 'pino';
import writeFileAtomic from 'write-file-atomic';
import { repeat } from './repeat.ts';
import { StationClock, type Step, type SystemTime } from './station-clock.ts';

const REVIEW_EVERY_MS = 5000;
const SAVE_EVERY_MS = 600_000;
const TIMESYNCD = '/run/systemd/timesync';

/** With another time service than systemd's, asking costs a process, so the answer is kept for a minute. */
let asked: { atMs: number; answer: boolean | undefined } | undefined;

const SYSTEM_TIME: SystemTime = {
  wallMs: () => Date.now(),
  awakeMs: () => performance.now(),
  sinceBootMs: () => uptime() * 1000,
  synchronised() {
    if (existsSync(TIMESYNCD)) return existsSync(join(TIMESYNCD, 'synchronized'));
    if (!asked || performance.now() - asked.atMs > 60_000) {
      const { stdout } = spawnSync('timedatectl', ['show', '--value', '-p', 'NTPSynchronized'], { timeout: 1000 });
      asked = { atMs: performance.now(), answer: String(stdout).trim() === 'yes' || undefined };
    }
    return asked.answer;
  },
};

export interface Timekeeping {
  clock: StationClock;
  /** Begins to review the clock, and to note the time for the next start. Returns how to stop. */
  start(log: Logger, onStep: (step: Step) => void): () => void;
}

/** `recordedUntilMs` is how far a run that was cut short had got. */
export function openTimekeeping(dataFolder: string, recordedUntilMs: number): Timekeeping {
  const path = join(dataFolder, 'last-ran');
  const savedMs = existsSync(path) ? Date.parse(readFileSync(path, 'utf8').trim()) || 0 : 0;
  const lastRanMs =
    savedMs && recordedUntilMs - savedMs <= SAVE_EVERY_MS ? Math.max(savedMs, recordedUntilMs) : savedMs;
  const clock = new StationClock(SYSTEM_TIME, lastRanMs);
  const save = (): void => {
    if (clock.worthKeeping) writeFileAtomic.sync(path, `${new Date(clock.now()).toISOString()}\n`);
  };
  return {
    clock,
    start(log, onStep) {
      save();
      const stopSaving = repeat(log, 'Noting the time', SAVE_EVERY_MS, save);
      const stopReviewing = repeat(log, 'Correcting the time', REVIEW_EVERY_MS, () => {
        const step = clock.review();
        if (!step) return;
        onStep(step);
        save();
      });
      return () => {
        stopSaving();
        stopReviewing();
        save();
      };
    },
  };
}

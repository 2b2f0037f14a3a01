import { type Health, lostHealth } from './box-health.ts';

const STEADY_MS = 60_000;
const MOST_RESTARTS = 2;

export interface Look {
  atMs: number;
  /** The service's main process, or 0 while there is none. */
  pid: number;
  restarts: number;
  health: Health;
}

export type Verdict = { state: 'good' } | { state: 'waiting' | 'bad'; fault: string };

/** Judges a new version by a look every few seconds: one process must stay healthy for a minute. */
export function trialJudge(before: Partial<Health>): (look: Look) => Verdict {
  let steady: Look | undefined;
  return (look) => {
    if (look.restarts > MOST_RESTARTS) return { state: 'bad', fault: 'it kept crashing' };
    const fault = look.pid === 0 ? 'it did not start' : lostHealth(before, look.health);
    if (fault || steady?.pid !== look.pid) steady = fault ? undefined : look;
    if (steady && look.atMs - steady.atMs >= STEADY_MS) return { state: 'good' };
    return { state: 'waiting', fault: fault ?? 'it was stopped before it had proved itself' };
  };
}

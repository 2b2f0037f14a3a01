import type { Cameras } from '../cameras/registry.ts';
import type { Recorder } from '../history/recorder.ts';
import type { History } from '../history/store.ts';
import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Observation } from '../protocol/observations.ts';
import type { Clock } from '../system/clock.ts';
import { alertFor, noteGotUp } from './built-in.ts';
import { clockTime } from './notice.ts';
import type { Outbox } from './outbox.ts';

export const TICK_EVERY_MS = 5000;
const QUIET_AFTER_MS = 120_000;
const REPEAT_FALL_EVERY_MS = 120_000;

interface Parts {
  history: History;
  outbox: Outbox;
  recorder: Pick<Recorder, 'refused'>;
  cameras: Pick<Cameras, 'watched' | 'health'>;
  clock: Clock;
}

/** A running hub's own alerts: falls and their repeats, callers at the door, and cameras that go quiet. */
export class BuiltInAlerts {
  readonly #parts: Parts;
  /** When each camera last gave coverage, or was first expected to. */
  readonly #heardMs = new Map<string, number>();
  /** Camera ids, and null for the station's disk. */
  readonly #quiet = new Set<string | null>();
  #storedMs: number | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    const latest = `SELECT camera, kind, max(serial) FROM alerts WHERE kind IN ('camera_quiet', 'recovered') GROUP BY camera`;
    for (const { camera, kind } of parts.history.db.all<{ camera: string | null; kind: string }>(latest)) {
      if (kind === 'camera_quiet') this.#quiet.add(camera);
    }
  }

  observe(observation: Observation): void {
    const { history, outbox, clock } = this.#parts;
    if (observation.type === 'coverage') {
      this.#heardMs.set(observation.camera, clock());
    } else if (observation.type === 'got_up') {
      const fall = noteGotUp(history, observation);
      if (fall) outbox.repeat(fall);
    } else {
      const alert = alertFor(observation, history.view('all', clock()));
      if (alert) outbox.raise(alert);
    }
  }

  tick(): void {
    for (const camera of this.#parts.cameras.watched()) this.#checkCamera(camera);
    this.#checkDisk();
    this.#repeatFalls();
    this.#parts.outbox.writeHeld();
  }

  /** The station's time has stepped, which is no silence of any camera. */
  forgetSilences(): void {
    for (const camera of this.#heardMs.keys()) if (!this.#quiet.has(camera)) this.#heardMs.delete(camera);
  }

  #checkCamera({ id, name, sleeps }: WatchedCamera): void {
    const { history, outbox, cameras, clock } = this.#parts;
    const atMs = clock();
    const health = cameras.health(id);
    if (!this.#heardMs.has(id) || sleeps || health?.state === 'asleep') this.#heardMs.set(id, atMs);
    const heardMs = this.#heardMs.get(id) ?? atMs;
    const silent = atMs - heardMs >= QUIET_AFTER_MS;

    if (silent && !this.#quiet.has(id)) {
      this.#quiet.add(id);
      const detail = `No picture since ${clockTime(heardMs, history.station.timezone)}.`;
      outbox.raise({
        id: `quiet-${id}-${atMs}`,
        camera: id,
        kind: 'camera_quiet',
        atMs,
        headline: `${name} has gone quiet.`,
        detail,
      });
    } else if (!silent && health?.state === 'watching' && this.#quiet.delete(id)) {
      outbox.raise({
        id: `recovered-${id}-${atMs}`,
        camera: id,
        kind: 'recovered',
        atMs,
        headline: `${name} is watching again.`,
      });
    }
  }

  /** Memory holds only so much of what a failing disk refuses. The rest is a gap, as with a dead camera. */
  #checkDisk(): void {
    const { outbox, recorder, clock } = this.#parts;
    const atMs = clock();
    if (!recorder.refused || this.#storedMs === undefined) this.#storedMs = atMs;
    if (atMs - this.#storedMs >= QUIET_AFTER_MS && !this.#quiet.has(null)) {
      this.#quiet.add(null);
      const headline = 'The station cannot store what it sees.';
      const detail =
        'Its disk is full or failing. Falls are still reported, but questions and standing requests may miss this time.';
      outbox.raise({ id: `quiet-disk-${atMs}`, kind: 'camera_quiet', atMs, headline, detail });
    } else if (!recorder.refused && this.#quiet.delete(null)) {
      outbox.raise({
        id: `recovered-disk-${atMs}`,
        kind: 'recovered',
        atMs,
        headline: 'The station is recording again.',
      });
    }
  }

  #repeatFalls(): void {
    const { outbox, clock } = this.#parts;
    for (const { id, toldMs } of outbox.waitingFalls()) {
      if (Math.abs(clock() - toldMs) >= REPEAT_FALL_EVERY_MS) outbox.repeat(id);
    }
  }
}

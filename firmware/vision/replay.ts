// Recorded footage through the live path's own watcher, recorder and built-in alerts.
import { alertFor, noteGotUp } from '../alerts/built-in.ts';
import { Recorder } from '../history/recorder.ts';
import { alertRecord, coverageRecord, momentRecord } from '../history/records.ts';
import type { History } from '../history/store.ts';
import { readVideo } from '../media/file.ts';
import { openRecording } from '../media/recording.ts';
import type { WatchedCamera } from '../protocol/camera-setup.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { Alert, Moment, Span } from '../protocol/history.ts';
import type { Observation } from '../protocol/observations.ts';
import type { Watching } from './watching.ts';

interface Showing {
  path: string;
  startMs: number;
  holdMs: number;
}

export type ReplayRecord = (
  | ReturnType<typeof momentRecord>
  | ReturnType<typeof coverageRecord>
  | ReturnType<typeof alertRecord>
) & { from_s?: number; to_s?: number; at_s?: number };

interface Parts {
  history: History;
  watching: Watching;
  camera: WatchedCamera;
  onRecord(record: ReplayRecord): void;
  onProgress(doneMs: number): void;
}

/** How long a file's video lasts. It is read without being decoded, which also proves that it is one. */
export async function measureVideo(path: string): Promise<number> {
  let lastMs = 0;
  for await (const { atMs } of readVideo(path)) lastMs = Math.max(lastMs, atMs);
  return lastMs;
}

export async function replay({ path, startMs, holdMs }: Showing, parts: Parts): Promise<void> {
  const { watching, camera, onProgress } = parts;
  const findings = new Findings(parts, startMs);
  const { footage, packets, close } = await openRecording(path, { startMs, masks: camera.masks });
  const watcher = watching.watch({
    camera,
    footage,
    recorded: true,
    observe: (observation) => findings.observe(observation),
  });
  try {
    for await (const packet of packets) {
      await watcher.push(packet);
      if (watcher.failure) break;
      onProgress(packet.atMs - startMs);
    }
    if (!watcher.failure) await watcher.finish(holdMs);
  } finally {
    await watcher.close();
    await close();
    findings.close();
  }
  if (watcher.failure) throw watcher.failure;
  if (!watcher.hasLooked) {
    throw new WatchfulError(
      'invalid',
      `No picture in ${path} could be decoded. Check that it plays, or convert it to H.264.`,
    );
  }
}

/** Stores what is observed in one file, and hands on each record once it is final. */
class Findings {
  readonly #parts: Parts;
  readonly #startMs: number;
  readonly #recorder: Recorder;
  /** A moment that was lost from sight can go on, and a fall can gain a note. */
  readonly #lost = new Map<string, Moment>();
  readonly #alerts: Alert[] = [];
  #span: Span | undefined;

  constructor(parts: Parts, startMs: number) {
    this.#parts = parts;
    this.#startMs = startMs;
    this.#recorder = new Recorder(parts.history, { live: false });
  }

  observe(observation: Observation): void {
    const { history } = this.#parts;
    if (observation.type === 'moment') this.#noteMoment(observation.moment);
    else this.#recorder.observe(observation);
    if (observation.type === 'coverage') {
      if (this.#span?.fromMs !== observation.fromMs) this.#giveSpan();
      this.#span = observation;
    } else if (observation.type === 'got_up') {
      const id = noteGotUp(history, observation);
      const fall = this.#alerts.find((alert) => alert.id === id);
      if (fall) fall.resolvedMs = observation.atMs;
    } else {
      const alert = alertFor(observation, history.view('all', Infinity));
      if (!alert) return;
      // It is stored without passing the outbox: what happened in a recording is no news.
      history.addAlert(alert);
      this.#alerts.push(alert);
    }
  }

  close(): void {
    this.#recorder.close();
    for (const moment of this.#lost.values()) this.#giveMoment(moment);
    for (const alert of this.#alerts) this.#parts.onRecord({ ...alertRecord(alert), at_s: this.#seconds(alert.atMs) });
    this.#giveSpan();
  }

  #noteMoment(moment: Moment): void {
    // An open moment would mean "in view now" to a running hub, and for ever if the replay were cut short.
    const stored: Moment = { ...moment, state: moment.state === 'open' ? 'lost' : moment.state };
    this.#recorder.observe({ type: 'moment', moment: stored });
    this.#lost.set(moment.id, stored);
    if (moment.state === 'ended') this.#giveMoment(moment);
  }

  #giveMoment(moment: Moment): void {
    this.#lost.delete(moment.id);
    this.#parts.onRecord({ ...momentRecord(moment), ...this.#inSeconds(moment) });
  }

  #giveSpan(): void {
    const { camera, onRecord } = this.#parts;
    if (this.#span) onRecord({ ...coverageRecord(camera.id, this.#span), ...this.#inSeconds(this.#span) });
  }

  #inSeconds({ fromMs, toMs }: Span): { from_s: number; to_s: number } {
    return { from_s: this.#seconds(fromMs), to_s: this.#seconds(toMs) };
  }

  #seconds(atMs: number): number {
    return Math.round(atMs - this.#startMs) / 1000;
  }
}

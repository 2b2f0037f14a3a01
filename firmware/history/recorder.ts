import { EventEmitter } from 'node:events';
import type { Moment, Span } from '../protocol/history.ts';
import type { Observation } from '../protocol/observations.ts';
import { tryToWrite } from '../system/database.ts';
import type { History } from './store.ts';
import { LIVE_WITHIN_MS } from './view.ts';

/** A power cut costs at most this much coverage. More frequent writes would wear out a memory card. */
export const CHECKPOINT_EVERY_MS = 60_000;

type CameraSpan = [camera: string, Span];

/** What was observed between two writes. */
interface Batch {
  moments: Moment[];
  ended: CameraSpan[];
  grown: CameraSpan[];
  /** The camera that went blind after it, so that what was in view is lost from sight. */
  blind?: string;
}

function cameraOf(observation: Observation): string | undefined {
  if (observation.type === 'moment') return observation.moment.camera;
  return 'camera' in observation ? observation.camera : undefined;
}

/**
 * Stores what vision observes. Moments are written at once, and coverage is held until the next flush.
 * Coverage is never written ahead of its moments, so a failed write cannot turn into "nobody was there".
 */
export class Recorder extends EventEmitter<{ observation: [Observation] }> {
  readonly #history: History;
  readonly #live: boolean;
  readonly #unwrittenMoments = new Map<string, Moment>();
  /** For each camera that is being watched: where its span began, how far it reaches, and how far that is written. */
  readonly #coverage = new Map<string, Span & { writtenMs: number }>();
  /** What is not yet written of the spans before those. */
  #endedCoverage: CameraSpan[] = [];
  /** What came before each time that a camera went blind, in order. It waits here while the disk refuses it. */
  #blindings: Batch[] = [];
  /** Open moments whose past the owner deleted, and the time from which each counts. */
  readonly #deletedBeforeMs = new Map<string, number>();
  #refused = false;

  /** Footage that is not `live` leaves alone whatever a running hub has open on the same camera. */
  constructor(history: History, { live = true } = {}) {
    super();
    this.#history = history;
    this.#live = live;
  }

  /** Whether the disk refused the latest flush. */
  get refused(): boolean {
    return this.#refused;
  }

  /** Listeners are told even if the disk refuses the write: a fall must still be raised. */
  observe(observation: Observation): void {
    // Vision's last words on a camera come after its removal, and must not bring back a past that was erased.
    const camera = cameraOf(observation);
    if (camera !== undefined && !this.#coverage.has(camera) && !this.#history.knowsCamera(camera)) return;
    try {
      this.#store(observation);
    } finally {
      this.emit('observation', observation);
    }
  }

  #store(observation: Observation): void {
    switch (observation.type) {
      case 'moment':
        this.#storeMoment(observation.moment);
        break;
      case 'coverage':
        this.#extendCoverage(observation.camera, observation);
        break;
      case 'health':
        if (observation.health.state !== 'watching') this.endCoverage(observation.camera);
        break;
      case 'picture':
        this.#history.files.savePicture(observation.moment, observation.jpeg);
        break;
      case 'clip':
        this.#history.files.adopt(observation.moment, 'clip', observation.path);
    }
  }

  #storeMoment(moment: Moment): void {
    const fromMs = Math.max(moment.fromMs, this.#deletedBeforeMs.get(moment.id) ?? -Infinity);
    if (moment.state !== 'open') this.#deletedBeforeMs.delete(moment.id);
    this.#unwrittenMoments.set(moment.id, { ...moment, fromMs, toMs: Math.max(fromMs, moment.toMs) });
    this.flush({ durably: this.#live && moment.state !== 'open' });
  }

  #extendCoverage(camera: string, { fromMs, toMs }: Span): void {
    const current = this.#coverage.get(camera);
    if (current?.fromMs === fromMs) {
      current.toMs = Math.max(current.toMs, toMs);
      return;
    }
    if (current) this.#endedCoverage.push([camera, { fromMs: current.writtenMs, toMs: current.toMs }]);
    this.#coverage.set(camera, { fromMs, toMs, writtenMs: fromMs });
    // A camera that sends a still every few seconds begins a span with each.
    if (!current || fromMs - current.toMs > LIVE_WITHIN_MS) this.flush();
  }

  /** Writes all that is held. It costs nothing when there is none. Only what is written `durably` survives a power cut. */
  flush({ durably = false } = {}): void {
    const { moments, ended, grown } = this.#latestBatch();
    if (this.#blindings.length + moments.length + ended.length + grown.length === 0) return;
    this.#refused = true;
    this.#history.db[durably ? 'durably' : 'transaction'](() => this.#writeHeld());
    this.#refused = false;
    this.#blindings = [];
    this.#beginBatch();
  }

  /** Lets `read` see all that was observed, even what the disk refuses. It must write nothing, and may be run twice. */
  withHeld<Result>(read: () => Result): Result {
    if (tryToWrite(() => this.flush())) return read();
    try {
      return this.#history.db.rehearse(() => {
        this.#writeHeld();
        return read();
      });
    } catch {
      // What cannot be seen counts as a gap.
      return read();
    }
  }

  #latestBatch(): Batch {
    // Only the new part is written, so that a period that the owner deleted stays deleted.
    const grown = [...this.#coverage]
      .filter(([, span]) => span.toMs > span.writtenMs)
      .map(([camera, { writtenMs, toMs }]): CameraSpan => [camera, { fromMs: writtenMs, toMs }]);
    return { moments: [...this.#unwrittenMoments.values()], ended: this.#endedCoverage, grown };
  }

  #beginBatch(): void {
    this.#unwrittenMoments.clear();
    this.#endedCoverage = [];
    for (const span of this.#coverage.values()) span.writtenMs = span.toMs;
  }

  #writeHeld(): void {
    for (const { moments, ended, grown, blind } of [...this.#blindings, this.#latestBatch()]) {
      for (const moment of moments) this.#history.saveMoment(moment);
      for (const [camera, span] of ended) {
        if (span.toMs > span.fromMs) this.#history.addCoverage(camera, span);
        if (this.#live) this.#history.pauseCoverage(camera);
      }
      for (const [camera, span] of grown) this.#history.addCoverage(camera, span, this.#live);
      if (blind !== undefined && this.#live) this.#history.closeCoverage(blind);
    }
  }

  endCoverage(camera: string): void {
    this.#blindings.push({ ...this.#latestBatch(), blind: camera });
    this.#beginBatch();
    this.#coverage.delete(camera);
    this.flush();
  }

  /** Vision goes on reporting an open moment from its true start, which must not bring deleted time back. */
  keepDeleted(moment: string, beforeMs: number): void {
    this.#deletedBeforeMs.set(moment, beforeMs);
  }

  close(): void {
    for (const camera of [...this.#coverage.keys()]) this.endCoverage(camera);
    this.flush();
  }
}

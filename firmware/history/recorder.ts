import { EventEmitter } from 'node:events';
import type { Moment, Span } from '../protocol/history.ts';
import type { Observation } from '../protocol/observations.ts';
import type { History } from './store.ts';
import { LIVE_WITHIN_MS } from './view.ts';

/** A power cut costs at most this much coverage. More frequent writes would wear out a memory card. */
export const CHECKPOINT_EVERY_MS = 60_000;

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
  #endedCoverage: [camera: string, Span][] = [];
  /** Open moments whose past the owner deleted, and the time from which each counts. */
  readonly #deletedBeforeMs = new Map<string, number>();
  readonly #forgotten = new Set<string | undefined>();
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
    if (this.#forgotten.has(cameraOf(observation))) return;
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
    this.flush();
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

  /** Writes all that is held. It costs nothing when there is none. */
  flush(): void {
    const grown = [...this.#coverage].filter(([, span]) => span.toMs > span.writtenMs);
    if (grown.length === 0 && this.#unwrittenMoments.size === 0 && this.#endedCoverage.length === 0) return;
    this.#refused = true;
    this.#history.db.transaction(() => {
      for (const moment of this.#unwrittenMoments.values()) this.#history.saveMoment(moment);
      for (const [camera, span] of this.#endedCoverage) {
        if (span.toMs > span.fromMs) this.#history.addCoverage(camera, span);
        if (this.#live) this.#history.pauseCoverage(camera);
      }
      // Only the new part is written, so that a period that the owner deleted stays deleted.
      for (const [camera, { writtenMs, toMs }] of grown) {
        this.#history.addCoverage(camera, { fromMs: writtenMs, toMs }, this.#live);
      }
    });
    this.#refused = false;
    this.#unwrittenMoments.clear();
    this.#endedCoverage = [];
    for (const [, span] of grown) span.writtenMs = span.toMs;
  }

  endCoverage(camera: string): void {
    this.flush();
    this.#coverage.delete(camera);
    if (this.#live) this.#history.closeCoverage(camera);
  }

  /** Vision's last words on a camera come after its removal, and must not bring back a past that is being erased. */
  forget(camera: string): void {
    this.endCoverage(camera);
    this.#forgotten.add(camera);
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

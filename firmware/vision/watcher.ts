// One camera's path from packets to observations: gate, decode, motion, detect, track, rules, moments.
import type { Frame, Packet } from '../media/frame.ts';
import { freeFrame } from '../media/pixels.ts';
import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Observation } from '../protocol/observations.ts';
import { Coverage } from './coverage.ts';
import type { Footage } from './footage.ts';
import { FramePicker, LOOK_EVERY_MS } from './gate/frame-picker.ts';
import { Moments } from './moments/moments.ts';
import { Freeze } from './motion/blindness.ts';
import type { Look, Rule, RuleMaker } from './rule.ts';
import { Scene } from './scene.ts';
import type { Scheduler } from './scheduler.ts';
import { isAlive } from './tracking/kinds.ts';

export interface WatcherParts {
  camera: WatchedCamera;
  footage: Footage;
  scheduler: Scheduler;
  rules: readonly RuleMaker[];
  /** What is known of the camera's noise from its earlier streams. */
  freeze?: Freeze;
  observe(observation: Observation): void;
}

export class Watcher {
  readonly #parts: WatcherParts;
  readonly #picker: FramePicker;
  readonly #scene: Scene;
  readonly #moments: Moments;
  readonly #coverage: Coverage;
  #rules: Rule[];
  #camera: WatchedCamera;
  #working: Promise<void> | undefined;
  #pending = false;
  #closed = false;
  #lookedMs: number | undefined;
  /** The latest fault that stopped a frame from being analysed. A live camera goes on, and reports it as its health. */
  failure: Error | undefined;

  constructor(parts: WatcherParts) {
    const { camera, footage, scheduler, rules, observe } = parts;
    this.#parts = parts;
    this.#camera = camera;
    this.#scene = new Scene(scheduler);
    this.#picker = new FramePicker(footage, (frame) => this.#scene.differs(frame));
    this.#picker.gate.door = camera.door;
    this.#moments = new Moments(observe);
    this.#coverage = new Coverage(camera.id, parts.freeze ?? new Freeze(), observe);
    this.#rules = rules.map((make) => make(camera));
  }

  get hasLooked(): boolean {
    return this.#lookedMs !== undefined;
  }

  /**
   * Takes a packet that the footage already holds. It resolves once analysis has caught up, and never rejects.
   * A caller that does not wait is served as well as there is time for.
   */
  push(packet: Packet): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.#picker.add(packet);
    this.#pending = true;
    this.#working ??= this.#catchUp();
    return this.#working;
  }

  /** The camera's own motion signal. */
  signal(on: boolean): void {
    this.#picker.gate.signal(on);
  }

  /** Takes up new zones, door settings and corrections, and keeps track of whoever is in view. */
  update(camera: WatchedCamera): void {
    if (camera.corrections.length !== this.#camera.corrections.length) this.#scene.searchAfresh();
    this.#camera = camera;
    this.#picker.gate.door = camera.door;
  }

  /** For a file: analyses what is left of it, goes on showing its last frame for `holdMs`, and closes. */
  async finish(holdMs = 0): Promise<void> {
    await this.#working;
    await this.#attempt(async () => {
      for await (const frame of this.#picker.rest(holdMs)) await this.#look(frame);
      this.#coverage.extend(this.#picker.gate.newestMs);
    });
    await this.close();
  }

  /** The stream has ended, so whoever was in view is lost from sight. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await this.#working;
    this.#picker.close();
    this.#coverage.report();
    this.#loseSight();
  }

  async #catchUp(): Promise<void> {
    do {
      this.#pending = false;
      await this.#attempt(async () => {
        for await (const frame of this.#picker.frames()) {
          await this.#look(frame);
          freeFrame(frame);
          if (this.#closed && !this.#picker.owesStills) return;
        }
        this.#coverage.extend(this.#picker.quietUntilMs);
        if (this.#picker.undecodable) this.#goBlind('undecodable');
      });
    } while (this.#picker.owesStills || (this.#pending && !this.#closed));
    this.#working = undefined;
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.failure = error instanceof Error ? error : new Error(String(error));
      this.#goBlind(this.failure);
    }
  }

  async #look(frame: Frame): Promise<void> {
    const { atMs } = frame;
    const picker = this.#picker;
    const { hurried, lone, holding } = picker;
    for (const subject of this.#moments.dismissed(this.#camera)) this.#scene.tracker.forget(subject);
    const seen = await this.#scene.see(frame, {
      hurried,
      lone,
      signalled: picker.gate.signalled,
      corrections: this.#camera.corrections,
    });
    this.#lookedMs = atMs;
    picker.gate.looked(
      atMs,
      seen.moved,
      this.#scene.tracker.subjects.some(({ label }) => isAlive(label)),
    );
    if (seen.unsettled) picker.gate.stayAwake(atMs + 1.5 * LOOK_EVERY_MS);

    const blindness = this.#coverage.blindness(seen, holding);
    if (blindness?.lasting) return this.#goBlind(blindness.cause);
    const look = this.#lookAt(frame, seen.motion.moving);
    await this.#moments.see(this.#camera, frame, this.#scene.tracker.subjects, seen);
    for (const rule of this.#rules) await rule.see(look);
    if (!blindness) this.#coverage.looked(atMs, picker.vouchedSinceMs);
  }

  #lookAt(frame: Frame, moving: Look['moving']): Look {
    const { tracker } = this.#scene;
    return {
      frame,
      moving,
      tracks: [...tracker.subjects],
      hurried: this.#picker.hurried,
      rewind: (fromMs, everyMs) => this.#rewind(fromMs, everyMs, frame),
      stayAwake: (untilMs) => this.#picker.gate.stayAwake(untilMs),
      keep: (track, box) => {
        const subject = this.#scene.keep(track, box);
        if (subject) this.#moments.vouchFor(this.#camera, subject, frame.atMs);
      },
      name: (track, name) => {
        const subject = tracker.subjects.find(({ id }) => id === track.id);
        if (subject) subject.name = name;
      },
      emit: (observation) => this.#emit(observation),
    };
  }

  async *#rewind(fromMs: number, everyMs: number, current: Frame): AsyncGenerator<Frame> {
    for await (const frame of this.#picker.rewind(fromMs, everyMs, current)) {
      yield frame;
      if (frame.y !== current.y) freeFrame(frame);
    }
  }

  /** Rules know a subject by its track, and the hub by its moment. */
  #emit(observation: Observation): void {
    const ofTrack = (observation.type === 'fall' || observation.type === 'got_up') && observation.moment;
    this.#parts.observe(ofTrack ? { ...observation, moment: this.#moments.idFor(this.#camera, ofTrack) } : observation);
  }

  #goBlind(cause: Parameters<Coverage['goBlind']>[0]): void {
    this.#loseSight();
    this.#coverage.goBlind(cause, this.#picker.gate.newestMs);
  }

  #loseSight(): void {
    const atMs = this.#lookedMs;
    if (atMs === undefined || this.#coverage.blind) return;
    this.#moments.end(this.#scene.tracker.releaseAll(atMs));
    for (const rule of this.#rules) rule.close?.(atMs, (observation) => this.#emit(observation));
    this.#rules = this.#closed ? [] : this.#parts.rules.map((make) => make(this.#camera));
  }
}

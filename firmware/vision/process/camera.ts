import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Clip } from '../../media/clip-recorder.ts';
import type { ClipWriter } from '../../media/clip-writer.ts';
import type { Frame, Packet } from '../../media/frame.ts';
import { decodeKeyframe } from '../../media/keyframes.ts';
import { stayConnected } from '../../media/sources/reconnect.ts';
import { explainFailure, SourceError } from '../../media/sources/source.ts';
import { TICK_MS } from '../../media/sources/tick.ts';
import type { CameraHealth, WatchedCamera } from '../../protocol/camera-setup.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Observation, Pushed } from '../../protocol/observations.ts';
import type { Watcher } from '../watcher.ts';
import type { Watching } from '../watching.ts';
import { CameraClips } from './camera-clips.ts';
import { HeldStills } from './held-stills.ts';
import { isPushed, PushedVideo } from './pushed-video.ts';
import { Viewing } from './viewing.ts';

/** An older picture is not the present. */
const LIVE_WITHIN_MS = 4000;
const LIVE_WAIT_MS = 5000;

export interface CameraParts {
  watching: Watching;
  clipWriter: ClipWriter;
  clock(): number;
  observe(observation: Observation): void;
}

/** One camera inside the vision process. It outlives its connections, and ends when its addresses change. */
export class RunningCamera {
  #camera: WatchedCamera;
  readonly #parts: CameraParts;
  readonly #stop = new AbortController();
  readonly #clips = new CameraClips((clip) => void this.#storeClip(clip));
  /** A still from the past tells who was there, but not that the camera was watching. */
  readonly #held = new HeldStills(() =>
    this.#view((observation) => {
      if (observation.type !== 'health' && observation.type !== 'coverage') this.#parts.observe(observation);
    }),
  );
  readonly #pushed: PushedVideo | undefined;
  readonly #connections: Promise<void>[] = [];
  #viewing: Viewing | undefined;
  /** The next viewing waits for the last to end, so that the hub hears of them in order. */
  #ending: { viewing: Viewing; done: Promise<void> } | undefined;
  #lastKeyframe: Packet | undefined;
  #health: CameraHealth | undefined;
  #signal = false;

  constructor(camera: WatchedCamera, parts: CameraParts) {
    this.#camera = camera;
    this.#parts = parts;
    const listener = {
      packet: (packet: Packet) => this.#take(packet),
      lost: (cause: unknown, asleep = false) => this.#lose(cause, asleep),
    };
    if (isPushed(camera)) {
      this.#pushed = new PushedVideo({ ...listener, clock: parts.clock, held: (still) => this.#held.add(still) });
      return;
    }
    const options = { transport: camera.transport, clock: parts.clock, signal: this.#stop.signal };
    this.#connections.push(stayConnected(camera.subSource ?? camera.source, options, listener));
    if (camera.subSource) this.#connections.push(this.#clips.followMainStream(camera.source, options));
  }

  get camera(): WatchedCamera {
    return this.#camera;
  }

  get watcher(): Watcher | undefined {
    return this.#viewing?.watcher;
  }

  get stuck(): boolean {
    return Boolean(this.#viewing?.stuck || this.#ending?.viewing.stuck);
  }

  /** Takes up new settings. Returns whether it could, which it cannot for another address. */
  update(camera: WatchedCamera): boolean {
    const before = this.#camera;
    this.#camera = camera;
    if (!isDeepStrictEqual(camera.masks, before.masks)) {
      void this.#held.end();
      if (this.#viewing) void this.#endViewing({ state: 'starting' });
    }
    this.watcher?.update(camera);
    return (['source', 'subSource', 'transport'] as const).every((field) => camera[field] === before[field]);
  }

  push(pushed: Pushed, arrivedMs: number): Promise<void> | undefined {
    if (pushed.type !== 'motion') return this.#pushed?.push(pushed, arrivedMs);
    // Without video, the signal waits for the first picture that it has woken the camera to send.
    this.#signal = pushed.on && !this.watcher;
    this.watcher?.signal(pushed.on);
    return undefined;
  }

  /** The latest picture, however old. */
  async picture(): Promise<Frame> {
    const { masks } = this.#camera;
    const last = this.#lastKeyframe;
    const frame = (await this.#viewing?.live.newest()) ?? (last && (await decodeKeyframe(last, masks)));
    if (!frame) throw this.#noPicture();
    return isDeepStrictEqual(masks, this.#camera.masks) ? frame : await this.picture();
  }

  isLive({ atMs }: Frame): boolean {
    const working = this.#viewing !== undefined && this.#health?.state !== 'down';
    return working && this.#parts.clock() - atMs < LIVE_WITHIN_MS;
  }

  /** Waits for a live picture that is newer than `afterMs`. */
  async liveFrame(afterMs: number): Promise<Frame> {
    const untilMs = this.#parts.clock() + LIVE_WAIT_MS;
    for (; this.#parts.clock() < untilMs; await sleep(TICK_MS / 4)) {
      const viewing = this.#viewing;
      const frame = await viewing?.live.newest();
      if (frame && viewing === this.#viewing && frame.atMs > afterMs && this.isLive(frame)) return frame;
    }
    throw this.#noPicture();
  }

  async close(): Promise<void> {
    this.#stop.abort();
    this.#pushed?.close();
    await Promise.all([...this.#connections, this.#held.end(), this.#endViewing({ state: 'starting' })]);
  }

  #noPicture(): WatchfulError {
    const { name } = this.#camera;
    const otherwise = this.#health?.state === 'asleep' ? `${name} is asleep.` : `${name} has sent no new picture.`;
    return new WatchfulError('unavailable', this.#health?.reason ?? otherwise);
  }

  #take(packet: Packet): void {
    if (packet.keyframe) this.#lastKeyframe = packet;
    if (this.#ending || this.#stop.signal.aborted || (!this.#viewing && !packet.keyframe)) return;
    this.#viewing ??= this.#view((observation) => {
      if (observation.type === 'health') this.#report(observation.health);
      else this.#parts.observe(observation);
    });
    void this.#viewing.push(packet);
    if (this.#signal) this.watcher?.signal(true);
    this.#signal = false;
  }

  #view(observe: (observation: Observation) => void): Viewing {
    const camera = this.#camera;
    const viewing: Viewing = new Viewing({
      ...this.#parts,
      camera,
      onClip: (clip) => void this.#storeClip(clip),
      observe: (observation) => {
        if ('jpeg' in observation && !isDeepStrictEqual(camera.masks, this.#camera.masks)) return;
        observe(observation);
        this.#clips.observe(observation, viewing.clips, this.#parts.clock());
      },
    });
    return viewing;
  }

  #lose(cause: unknown, asleep: boolean): Promise<void> {
    const { sleeps, name } = this.#camera;
    // A camera that refuses the password, or sends what cannot be used, was awake to do so.
    const answered = cause instanceof SourceError ? cause.fault === 'denied' : cause instanceof WatchfulError;
    if ((asleep || sleeps) && !answered) return this.#endViewing({ state: 'asleep' });
    return this.#endViewing({ state: 'down', reason: explainFailure(cause, name) });
  }

  async #endViewing(health: Omit<CameraHealth, 'sinceMs'>): Promise<void> {
    const viewing = this.#viewing;
    const sinceMs = viewing?.footage.ring.newest?.atMs ?? this.#parts.clock();
    this.#viewing = undefined;
    if (viewing) this.#ending = { viewing, done: viewing.close() };
    await this.#ending?.done;
    this.#ending = undefined;
    this.#report({ ...health, sinceMs: health.state === this.#health?.state ? this.#health.sinceMs : sinceMs });
  }

  #report(health: CameraHealth): void {
    if (health.state === this.#health?.state && health.reason === this.#health.reason) return;
    this.#health = health;
    this.#parts.observe({ type: 'health', camera: this.#camera.id, health });
  }

  async #storeClip(clip: Clip): Promise<void> {
    const { masks } = this.#camera;
    try {
      const files = await this.#parts.clipWriter.write(clip, () => [...new Set([...masks, ...this.#camera.masks])]);
      for (const [moment, path] of files) this.#parts.observe({ type: 'clip', moment, path });
    } catch (error) {
      console.error(`A clip of ${this.#camera.name} was not stored: ${(error as Error).message}`);
    }
  }
}

import { type Clip, ClipRecorder } from '../../media/clip-recorder.ts';
import { BufferedFootage } from '../../media/footage.ts';
import type { Packet } from '../../media/frame.ts';
import { LiveView } from '../../media/live-view.ts';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import type { Observation } from '../../protocol/observations.ts';
import type { Watcher } from '../watcher.ts';
import type { Watching } from '../watching.ts';

/** Analysis that has shown no sign of life for this long is stuck in a decoder or a model. */
const STUCK_AFTER_MS = 60_000;

interface Parts {
  camera: WatchedCamera;
  watching: Watching;
  clock(): number;
  observe(observation: Observation): void;
  onClip(clip: Clip): void;
}

/** One unbroken stretch of a camera's video, and all that reads it: analysis, clips and live view. */
export class Viewing {
  readonly watcher: Watcher;
  readonly clips: ClipRecorder;
  readonly live: LiveView;
  readonly footage: BufferedFootage;
  readonly #clock: () => number;
  #work: Promise<void> | undefined;
  #progressMs = 0;

  constructor({ camera, watching, clock, observe, onClip }: Parts) {
    this.#clock = clock;
    this.footage = new BufferedFootage(camera.masks);
    this.clips = new ClipRecorder(this.footage.ring, onClip);
    this.live = new LiveView(this.footage);
    this.watcher = watching.watch({
      camera,
      footage: this.footage,
      observe: (observation) => {
        this.#progressMs = clock();
        observe(observation);
      },
    });
  }

  get stuck(): boolean {
    return this.#work !== undefined && this.#clock() - this.#progressMs > STUCK_AFTER_MS;
  }

  /** Resolves once analysis has caught up. */
  push(packet: Packet): Promise<void> {
    this.footage.ring.push(packet);
    this.clips.add(packet);
    const work = this.watcher.push(packet);
    if (work !== this.#work) {
      this.#work = work;
      this.#progressMs = this.#clock();
      void work.then(() => {
        if (this.#work === work) this.#work = undefined;
      });
    }
    return work;
  }

  async close(): Promise<void> {
    await this.watcher.close();
    this.clips.flush();
    this.live.close();
    await this.footage.close();
  }
}

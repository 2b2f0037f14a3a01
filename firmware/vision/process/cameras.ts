import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { type CameraParts, RunningCamera } from './camera.ts';

/** The cameras that the vision process watches. */
export class RunningCameras {
  readonly #parts: CameraParts;
  readonly #running = new Map<string, RunningCamera>();
  readonly #closing = new Map<RunningCamera, Promise<void>>();
  #wanted: readonly WatchedCamera[] = [];

  constructor(parts: CameraParts) {
    this.#parts = parts;
  }

  /** A camera whose analysis has stopped for good. */
  get stuck(): RunningCamera | undefined {
    return [...this.#running.values(), ...this.#closing.keys()].find(({ stuck }) => stuck);
  }

  find(id: string): RunningCamera | undefined {
    return this.#running.get(id);
  }

  get(id: string): RunningCamera {
    const running = this.find(id);
    if (running) return running;
    throw new WatchfulError('unavailable', 'That camera is not being watched. Check it under Cameras.');
  }

  /** Starts, changes and stops cameras so that these, and only these, are watched. */
  watch(cameras: readonly WatchedCamera[]): void {
    this.#wanted = cameras;
    for (const [id, running] of this.#running) {
      const camera = cameras.find((wanted) => wanted.id === id);
      if (!camera || !running.update(camera)) this.#stop(running);
    }
    // A camera with a new address starts once the old one has said its last.
    const closing = [...this.#closing.keys()].map(({ camera }) => camera.id);
    for (const camera of cameras) {
      if (this.#running.has(camera.id) || closing.includes(camera.id)) continue;
      this.#running.set(camera.id, new RunningCamera(camera, this.#parts));
    }
  }

  async close(): Promise<void> {
    this.watch([]);
    await Promise.all(this.#closing.values());
  }

  #stop(running: RunningCamera): void {
    this.#running.delete(running.camera.id);
    const closed = running.close().then(() => {
      this.#closing.delete(running);
      this.watch(this.#wanted);
    });
    this.#closing.set(running, closed);
  }
}

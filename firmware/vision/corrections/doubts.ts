import { randomBytes } from 'node:crypto';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import type { Observation } from '../../protocol/observations.ts';
import type { Doubt } from '../../protocol/requests-vision.ts';
import { overlap } from '../geometry.ts';

const MOST_FOR_A_CAMERA = 3;
const KEPT_MS = 24 * 3_600_000;
const SAME_PLACE = 0.4;

/** The station's open questions. They are held in memory only: what is still there after a restart is asked about again. */
export class Doubts {
  #open: { doubt: Doubt; masks: string }[] = [];

  add({ atMs, label, box, jpeg }: Extract<Observation, { type: 'unsure' }>, camera: WatchedCamera): void {
    const others = this.#open.filter(({ doubt }) => doubt.camera === camera.id);
    const asked = [...others.map(({ doubt }) => doubt), ...camera.corrections];
    if (others.length >= MOST_FOR_A_CAMERA || asked.some((earlier) => overlap(earlier.box, box) > SAME_PLACE)) return;
    const question = `Is this a ${label}? It has not moved, on ${camera.name}.`;
    const doubt = { id: `q${randomBytes(4).toString('hex')}`, camera: camera.id, atMs, label, box, question, jpeg };
    this.#open.push({ doubt, masks: JSON.stringify(camera.masks) });
  }

  /** A picture from before a camera's masks changed may show what they now hide, so its question is dropped. */
  list(cameras: readonly WatchedCamera[], nowMs: number): Doubt[] {
    this.#open = this.#open.filter(
      ({ doubt, masks }) =>
        nowMs - doubt.atMs < KEPT_MS &&
        cameras.some((camera) => camera.id === doubt.camera && JSON.stringify(camera.masks) === masks),
    );
    return this.#open.map(({ doubt }) => doubt);
  }

  remove(id: string): void {
    this.#open = this.#open.filter(({ doubt }) => doubt.id !== id);
  }
}

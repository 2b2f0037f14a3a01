// Pictures that go on arriving, but in which nobody could be seen.
import type { Motion } from './background.ts';
import type { Thumbnail } from './thumbnail.ts';

const TILES_A_SIDE = 8;
const EDGE_STEPS = 9;
const EDGES_IN_TILE = 3;
/** A camera's own clock and name, which it draws even on a black picture, fill up to this many tiles. */
const OVERLAY_TILES = 7;
/** Masks are painted no brighter than this, and their borders are no detail. */
const MASK_BRIGHTNESS = 16;

/** A covered lens, or a room without light: there is detail in next to no part of the picture. */
export function isFeatureless({ y, columns, rows }: Thumbnail): boolean {
  const edges = new Uint16Array(TILES_A_SIDE ** 2);
  let detailed = 0;
  for (let row = 0; row < rows - 2; row += 2) {
    for (let column = 0; column < columns - 2; column += 2) {
      const cell = row * columns + column;
      const [here, right, below] = [y[cell] ?? 0, y[cell + 2] ?? 0, y[cell + 2 * columns] ?? 0];
      const darkest = Math.min(here, right, below);
      if (darkest === MASK_BRIGHTNESS || darkest === 0 || Math.max(here, right, below) - darkest < EDGE_STEPS) continue;
      const tile =
        Math.floor((row * TILES_A_SIDE) / rows) * TILES_A_SIDE + Math.floor((column * TILES_A_SIDE) / columns);
      edges[tile] = (edges[tile] ?? 0) + 1;
      if (edges[tile] === EDGES_IN_TILE && ++detailed > OVERLAY_TILES) return false;
    }
  }
  return true;
}

const NOISY_LOOKS = 10;
const FROZEN_AFTER_MS = 20_000;

/**
 * A sensor's noise never repeats, so a picture that had noise and now stays exactly the same has frozen.
 * One that never had any, because its encoder smooths it away, cannot be told from a quiet room.
 */
export class Freeze {
  #previous: Thumbnail | undefined;
  #changedMs = 0;
  #noisyLooks = 0;
  #repeated = false;

  isFrozen({ thumbnail, moving, relit }: Motion): boolean {
    const same = this.#previous !== undefined && Buffer.compare(thumbnail.y, this.#previous.y) === 0;
    this.#previous = thumbnail;
    if (!same) {
      // A picture that repeats by itself and then goes on shows that repeats mean nothing on this camera.
      if (this.#repeated) this.#noisyLooks = 0;
      else if (!relit && moving.length === 0) this.#noisyLooks++;
      this.#changedMs = thumbnail.atMs;
    }
    this.#repeated = same;
    return this.#noisyLooks >= NOISY_LOOKS && thumbnail.atMs - this.#changedMs >= FROZEN_AFTER_MS;
  }
}

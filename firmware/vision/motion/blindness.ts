// Pictures that go on arriving, but in which nobody could be seen.
import { crc32 } from 'node:zlib';
import { clamp } from '../geometry.ts';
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

/** A look is noisy if this share of the picture differs at all from the look before. */
const NOISY_SHARE = 0.3;
/** Time with noise counts for a camera and time without against it. From `enough` on, a repeat means something. */
const NOISY_MS = { enough: 6000, most: 30_000 };
const PICTURES_REMEMBERED = 16;

/**
 * A sensor's noise never repeats, so a picture that had noise and now comes again exactly has frozen.
 * Its encoder may then go through a few versions of it, unlike a recording in a loop, which never stands still.
 * One that never had any, because its encoder smooths it away, cannot be told from a quiet room.
 */
export class Freeze {
  #previous: Thumbnail | undefined;
  #checksums: number[] = [];
  #noisyMs = 0;
  #repeatedMs = 0;
  /** Since the last new picture: the time for which it has stood still, less that in which it has not. */
  #stillMs = 0;
  #latest = { checksum: -1, atMs: 0 };

  isRepeat(thumbnail: Thumbnail): boolean {
    const { y, atMs } = thumbnail;
    const previous = this.#previous ?? thumbnail;
    const checksum = crc32(y);
    const stillMs = (atMs - this.#latest.atMs) * (checksum === this.#latest.checksum ? 1 : -1);
    this.#latest = { checksum, atMs };
    if (this.#checksums.includes(checksum)) {
      this.#stillMs = Math.max(0, this.#stillMs + stillMs);
      this.#repeatedMs = atMs - previous.atMs;
      return this.#noisyMs >= NOISY_MS.enough && this.#stillMs > 0;
    }
    let differing = 0;
    for (let cell = 0; cell < y.length; cell++) if (y[cell] !== previous.y[cell]) differing++;
    const elapsedMs = Math.min(atMs - previous.atMs, NOISY_MS.enough / 3);
    const evidenceMs = differing > NOISY_SHARE * y.length ? elapsedMs - this.#repeatedMs : -elapsedMs;
    this.#noisyMs = clamp(this.#noisyMs + evidenceMs, 0, NOISY_MS.most);
    this.#checksums = [...this.#checksums.slice(1 - PICTURES_REMEMBERED), checksum];
    [this.#previous, this.#repeatedMs, this.#stillMs] = [thumbnail, 0, 0];
    return false;
  }
}

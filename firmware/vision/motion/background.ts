import type { Box } from '../../protocol/fields.ts';
import { movingBlobs } from './blobs.ts';
import { cellsOf, type Thumbnail } from './thumbnail.ts';

/** The least difference that counts, in brightness steps. Each cell adds a multiple of its own usual flicker. */
const MIN_DIFFERENCE = 13;
const FLICKER_FACTOR = 3;
/** A dim picture has less contrast to give, so below this mean brightness the least difference shrinks with it. */
const DIM_BELOW = 60;
const LEARN_PICTURE_MS = 2500;
/** What differs from the scene, but is nobody and keeps still for this many looks, is the scene from then on. */
const SETTLED_LOOKS = 2;
const LEARN_FLICKER_MS = 15_000;
/** Flicker is forgotten this much more slowly than it is learnt, because wind comes in gusts. */
const GUSTS = 5;
/** When this much of the picture changes at once, it was the light or the camera that changed. */
const RELIT_SHARE = 0.55;
const VACATED_EDGES = 0.7;

/** How one thumbnail differs from those before it. The masks hold a one or a zero for each cell. */
export interface Motion {
  thumbnail: Thumbnail;
  aspect: number;
  /** The empty scene's brightness, until this frame is learnt. */
  scene: Float32Array;
  /** Differs from the empty scene. */
  foreground: Uint8Array;
  /** Differs from the thumbnail before. */
  changed: Uint8Array;
  moving: Box[];
  /** Nothing can be compared: it is the first picture, a light was switched, or the camera went to infrared. */
  relit: boolean;
}

/** What the empty scene looks like, and how much each part of it flickers by itself, as leaves and screens do. */
export class Background {
  #previous: Thumbnail | undefined;
  #y = new Float32Array();
  #u = new Float32Array();
  #v = new Float32Array();
  #flicker = new Float32Array();
  /** For how many looks in a row each cell has not changed. */
  #calm = new Uint8ClampedArray();

  /** Changes nothing, so a keyframe can be tried before the frames that lead up to it. */
  compare(thumbnail: Thumbnail): Motion {
    const { y, u, v, columns, rows } = thumbnail;
    const [foreground, changed] = [new Uint8Array(y.length), new Uint8Array(y.length)];
    const motion: Motion = {
      thumbnail,
      aspect: columns / rows,
      scene: this.#y,
      foreground,
      changed,
      moving: [],
      relit: true,
    };
    const previous = this.#previous;
    if (previous?.columns !== columns || previous.rows !== rows) return motion;

    const [sceneY, sceneU, sceneV, flicker] = [this.#y, this.#u, this.#v, this.#flicker];
    const [sceneGain, previousGain] = [exposureGain(y, sceneY), exposureGain(y, previous.y)];
    const least = MIN_DIFFERENCE * Math.max(0.5, Math.min(1, meanOf(y) / DIM_BELOW));
    let strange = 0;
    for (let cell = 0; cell < y.length; cell++) {
      const limit = least + FLICKER_FACTOR * (flicker[cell] ?? 0);
      const cellY = y[cell] ?? 0;
      const cellU = u[cell] ?? 0;
      const cellV = v[cell] ?? 0;
      const tint = Math.abs(cellU - (sceneU[cell] ?? 0)) + Math.abs(cellV - (sceneV[cell] ?? 0));
      if (Math.max(Math.abs(cellY - sceneGain * (sceneY[cell] ?? 0)), tint) > limit) foreground[cell] = 1;
      const retint = Math.abs(cellU - (previous.u[cell] ?? 0)) + Math.abs(cellV - (previous.v[cell] ?? 0));
      if (Math.max(Math.abs(cellY - previousGain * (previous.y[cell] ?? 0)), retint) > limit) changed[cell] = 1;
      strange += (foreground[cell] ?? 0) & (changed[cell] ?? 0);
    }
    if (strange > RELIT_SHARE * y.length) return { ...motion, foreground: foreground.fill(0) };
    return { ...motion, moving: movingBlobs(thumbnail, foreground, changed), relit: false };
  }

  /** Nothing is learnt under a subject, so that someone who keeps still does not become part of the scene. */
  learn({ thumbnail, foreground, changed, relit }: Motion, subjects: readonly Box[]): void {
    const { y, u, v } = thumbnail;
    const previous = this.#previous;
    this.#previous = thumbnail;
    if (relit || !previous) {
      [this.#y, this.#u, this.#v] = [Float32Array.from(y), Float32Array.from(u), Float32Array.from(v)];
      this.#flicker = new Float32Array(y.length);
      this.#calm = new Uint8ClampedArray(y.length);
      return;
    }
    const elapsedMs = thumbnail.atMs - previous.atMs;
    const pictureRate = 1 - Math.exp(-elapsedMs / LEARN_PICTURE_MS);
    const flickerRate = Math.min(elapsedMs, 1000) / LEARN_FLICKER_MS;
    const calm = this.#calm;
    const occupied = maskOf(thumbnail, subjects);
    const [sceneY, sceneU, sceneV, flicker] = [this.#y, this.#u, this.#v, this.#flicker];
    for (let cell = 0; cell < y.length; cell++) {
      const step = Math.abs((y[cell] ?? 0) - (previous.y[cell] ?? 0));
      if (!occupied[cell])
        approach(flicker, cell, step, step > (flicker[cell] ?? 0) ? flickerRate : flickerRate / GUSTS);
      calm[cell] = changed[cell] ? 0 : (calm[cell] ?? 0) + 1;
      if (foreground[cell] && (occupied[cell] || (calm[cell] ?? 0) < SETTLED_LOOKS)) continue;
      const rate = foreground[cell] ? 1 : pictureRate;
      approach(sceneY, cell, y[cell] ?? 0, rate);
      approach(sceneU, cell, u[cell] ?? 0, rate);
      approach(sceneV, cell, v[cell] ?? 0, rate);
    }
  }
}

/**
 * A place differs from the scene both when something has come and when something has gone.
 * The outline of the difference tells which: it is an edge in whichever picture holds the thing.
 */
export function isVacated({ thumbnail, scene, foreground }: Motion, box: Box): boolean {
  const { y, columns, rows } = thumbnail;
  const { left, top, right, bottom } = cellsOf(thumbnail, box);
  let [edgesNow, edgesBefore] = [0, 0];
  for (let row = top; row < Math.min(bottom, rows - 1); row++) {
    for (let cell = row * columns + left; cell < row * columns + Math.min(right, columns - 1); cell++) {
      const other = foreground[cell] === foreground[cell + 1] ? cell + columns : cell + 1;
      if (foreground[cell] === foreground[other]) continue;
      edgesNow += Math.abs((y[cell] ?? 0) - (y[other] ?? 0));
      edgesBefore += Math.abs((scene[cell] ?? 0) - (scene[other] ?? 0));
    }
  }
  return edgesNow < VACATED_EDGES * edgesBefore;
}

function approach(values: Float32Array, cell: number, target: number, rate: number): void {
  const value = values[cell] ?? 0;
  values[cell] = value + rate * (target - value);
}

function maskOf(thumbnail: Thumbnail, boxes: readonly Box[]): Uint8Array {
  const mask = new Uint8Array(thumbnail.y.length);
  for (const box of boxes) {
    const { left, top, right, bottom } = cellsOf(thumbnail, box);
    for (let row = top; row < bottom; row++)
      mask.fill(1, row * thumbnail.columns + left, row * thumbnail.columns + right);
  }
  return mask;
}

/** A prime, so that the sampled cells fall in no pattern. */
const SAMPLE_EVERY = 101;

function sample(y: Uint8Array, value: (cell: number) => number): Float32Array {
  return new Float32Array(Math.ceil(y.length / SAMPLE_EVERY)).map((_, index) => value(index * SAMPLE_EVERY));
}

function meanOf(y: Uint8Array): number {
  const values = sample(y, (cell) => y[cell] ?? 0);
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** How much the camera's exposure has brightened the picture. A median, so that a subject does not sway it. */
function exposureGain(y: Uint8Array, before: ArrayLike<number>): number {
  const ratios = sample(y, (cell) => ((y[cell] ?? 0) + 1) / ((before[cell] ?? 0) + 1)).sort();
  return ratios[ratios.length >> 1] ?? 1;
}

// What a subject looks like: enough to follow it for a second without the detector, and to tell it from its neighbour.
import type { Box, Point } from '../../protocol/fields.ts';
import { clamp } from '../geometry.ts';
import type { Motion } from '../motion/background.ts';
import { cellsOf, shareSet, type Thumbnail } from '../motion/thumbnail.ts';

const SAMPLES = 150;
/** How much a sample counts where the scene shows through the box. */
const BACKGROUND_WEIGHT = 0.08;
/** A sample that differs by this many brightness steps is simply something else. */
const UNLIKE = 48;
const SEARCH_STEPS = 5;
/** Added to the mismatch at the rim of the search, so that of two like places the expected one wins. */
const RIM_PENALTY = 0.08;
const COLOUR_BINS = 6 * 3 * 3;

type Sample = Record<'column' | 'row' | 'y' | 'u' | 'v' | 'weight', number>;

export interface Appearance {
  /** Where the samples were taken. */
  box: Box;
  samples: Sample[];
  /** Histograms of the upper and the lower half, end to end. Together they sum to 1. */
  colours: Float32Array;
  /** The share of the box that differed from the empty scene. It is 0 for someone who was there from the start. */
  foreground: number;
}

export function appearanceOf({ thumbnail, foreground }: Motion, box: Box): Appearance {
  const { left, top, right, bottom } = cellsOf(thumbnail, box);
  const step = Math.max(1, Math.sqrt(((right - left) * (bottom - top)) / SAMPLES));
  const samples: Sample[] = [];
  const colours = new Float32Array(2 * COLOUR_BINS);
  for (let down = step / 2; down < bottom - top; down += step) {
    for (let across = step / 2; across < right - left; across += step) {
      const [column, row] = [left + Math.floor(across), top + Math.floor(down)];
      const cell = row * thumbnail.columns + column;
      const middle = 1 - 0.8 * ((2 * across) / (right - left) - 1) ** 2;
      const weight = middle * (foreground[cell] ? 1 : BACKGROUND_WEIGHT);
      const [y, u, v] = [thumbnail.y[cell] ?? 0, thumbnail.u[cell] ?? 0, thumbnail.v[cell] ?? 0];
      samples.push({ column, row, y, u, v, weight });
      const bin = colourBin(y, u, v) + (2 * down < bottom - top ? 0 : COLOUR_BINS);
      colours[bin] = (colours[bin] ?? 0) + weight;
    }
  }
  const total = colours.reduce((sum, weight) => sum + weight, 0) || 1;
  const share = shareSet(thumbnail, foreground, box);
  return { box, samples, colours: colours.map((weight) => weight / total), foreground: share };
}

function colourBin(y: number, u: number, v: number): number {
  const tint = (chroma: number): number => clamp(Math.round((chroma - 128) / 18), -1, 1) + 1;
  return Math.floor((y * 6) / 256) * 9 + tint(u) * 3 + tint(v);
}

/** From 0, no colour in common, to 1. */
export function likeness(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, share, bin) => sum + Math.sqrt(share * (b[bin] ?? 0)), 0);
}

/** From 0, the same picture, to 1, after moving the samples by whole cells. */
export function mismatch({ samples }: Appearance, thumbnail: Thumbnail, across = 0, down = 0): number {
  let [sum, total] = [0, 0];
  for (const { column, row, y, u, v, weight } of samples) {
    total += weight;
    if (column + across < 0 || column + across >= thumbnail.columns || row + down < 0 || row + down >= thumbnail.rows) {
      sum += (weight * UNLIKE) / 2;
      continue;
    }
    const cell = (row + down) * thumbnail.columns + column + across;
    const tint = Math.abs(u - (thumbnail.u[cell] ?? 0)) + Math.abs(v - (thumbnail.v[cell] ?? 0));
    sum += weight * Math.min(UNLIKE, Math.abs(y - (thumbnail.y[cell] ?? 0)) + tint);
  }
  return total ? sum / (total * UNLIKE) : 1;
}

/** Where the appearance fits best near `expected`: how far it has moved since it was taken, and how badly it fits. */
export function locate(appearance: Appearance, thumbnail: Thumbnail, expected: Box): { by: Point; mismatch: number } {
  const { columns, rows } = thumbnail;
  const step = Math.max(1, Math.round(Math.max(expected.width * columns, expected.height * rows) / 24));
  const startAcross = Math.round((expected.x - appearance.box.x) * columns);
  const startDown = Math.round((expected.y - appearance.box.y) * rows);
  let best = { across: 0, down: 0, cost: Infinity, mismatch: 1 };
  for (let i = -SEARCH_STEPS; i <= SEARCH_STEPS; i++) {
    for (let j = -SEARCH_STEPS; j <= SEARCH_STEPS; j++) {
      const rim = (i * i + j * j) / SEARCH_STEPS ** 2;
      if (rim > 1) continue;
      const [across, down] = [startAcross + i * step, startDown + j * step];
      const unlike = mismatch(appearance, thumbnail, across, down);
      const cost = unlike + RIM_PENALTY * rim;
      if (cost < best.cost) best = { across, down, cost, mismatch: unlike };
    }
  }
  return { by: { x: best.across / columns, y: best.down / rows }, mismatch: best.mismatch };
}

// What a part of a picture looks like, in under a kilobyte. A picture cannot be rebuilt from it.
import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { clamp, scaled } from '../geometry.ts';
import { cropFrame, windowOf } from '../models/crop.ts';
import type { Inference } from '../models/inference.ts';

/** Each part is a vector of which only the direction matters. */
export interface Signature {
  /** The detector's own features, which speak of shape and texture. */
  shape: Uint8Array;
  /** The colours that are in the box and not around it, so that the same thing matches on another table. */
  colours: Uint8Array;
  /** Where it is light and dark. */
  layout: Uint8Array;
}

export type Features = Pick<Inference, 'features'>;

const SAMPLES = 36;
const SURROUND = 1.5;
const BINS = { light: 4, hue: 7 };
const LAYOUT_CELLS = 8;

export async function signatureOf(inference: Features, frame: Frame, box: Box): Promise<Signature> {
  const rgb = withSurroundings(frame, box);
  return { shape: toBytes(await inference.features(frame, box)), colours: ownColours(rgb), layout: layoutOf(rgb) };
}

/** The cheap part of a signature, for searching a whole picture. */
export function coloursOf(frame: Frame, box: Box, samples: number): Uint8Array {
  return ownColours(withSurroundings(frame, box, samples));
}

export function layoutIn(frame: Frame, box: Box): Uint8Array {
  return layoutOf(withSurroundings(frame, box));
}

function withSurroundings(frame: Frame, box: Box, samples = SAMPLES): Uint8Array {
  return cropFrame(frame, windowOf(scaled(box, SURROUND)), samples).rgb;
}

function toBytes(values: Float32Array): Uint8Array {
  const most = Math.max(...values) || 1;
  return Uint8Array.from(values, (value) => Math.round((255 * value) / most));
}

function ownColours(rgb: Uint8Array): Uint8Array {
  const area = rgb.length / 3;
  const side = Math.sqrt(area);
  const [inside, around] = [new Float32Array(BINS.light * BINS.hue ** 2), new Float32Array(BINS.light * BINS.hue ** 2)];
  let [insideWeight, aroundWeight] = [0, 0];
  for (let at = 0; at < area; at++) {
    const [x, y] = [(2 * (at % side) + 1) / side - 1, (2 * Math.floor(at / side) + 1) / side - 1];
    const isAround = Math.max(Math.abs(x), Math.abs(y)) * SURROUND > 1;
    const weight = isAround ? 1 : Math.max(0, 1 - 0.8 * (x * x + y * y) * SURROUND ** 2);
    count(isAround ? around : inside, rgb[at] ?? 0, rgb[at + area] ?? 0, rgb[at + 2 * area] ?? 0, weight);
    if (isAround) aroundWeight += weight;
    else insideWeight += weight;
  }
  const own = (share: number, bin: number): number =>
    share * (share / (share + (around[bin] ?? 0) / aroundWeight || 1));
  return toBytes(inside.map((weight, bin) => Math.sqrt(own(weight / insideWeight, bin))));
}

/** Shares a pixel between its neighbouring bins, so that a small change of light is a small change here. */
function count(bins: Float32Array, red: number, green: number, blue: number, weight: number): void {
  const sum = red + green + blue + 60;
  const place = (share: number, size: number): number => clamp(share, 0, 0.999) * (size - 1);
  const light = place(Math.sqrt((sum - 60) / 765), BINS.light);
  const warmth = place(0.5 + (1.1 * (red - blue)) / sum, BINS.hue);
  const tint = place(0.5 + (0.9 * (2 * green - red - blue)) / sum, BINS.hue);
  for (let corner = 0; corner < 8; corner++) {
    const [l, w, t] = [
      Math.floor(light) + (corner & 1),
      Math.floor(warmth) + ((corner >> 1) & 1),
      Math.floor(tint) + (corner >> 2),
    ];
    const share = (1 - Math.abs(light - l)) * (1 - Math.abs(warmth - w)) * (1 - Math.abs(tint - t));
    const bin = (l * BINS.hue + w) * BINS.hue + t;
    bins[bin] = (bins[bin] ?? 0) + weight * share;
  }
}

function layoutOf(rgb: Uint8Array): Uint8Array {
  const inner = SAMPLES / SURROUND;
  const [margin, step] = [(SAMPLES - inner) / 2, inner / LAYOUT_CELLS];
  const cells = new Float32Array(LAYOUT_CELLS ** 2);
  for (let row = 0; row < inner; row++) {
    for (let column = 0; column < inner; column++) {
      const cell = Math.floor(row / step) * LAYOUT_CELLS + Math.floor(column / step);
      cells[cell] = (cells[cell] ?? 0) + (rgb[SAMPLES ** 2 + (row + margin) * SAMPLES + column + margin] ?? 0);
    }
  }
  return toBytes(cells);
}

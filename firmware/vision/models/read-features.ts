import type { FeatureMap } from './engine.ts';

/** Each channel's mean over the crop, scaled to a vector of length 1. */
export function readFeatures(maps: FeatureMap[]): Float32Array {
  const { side, values } = maps[0] as FeatureMap;
  const cells = side * side;
  const sums = new Float32Array(values.length / cells);
  for (let channel = 0; channel < sums.length; channel++) {
    let sum = 0;
    for (let at = channel * cells; at < (channel + 1) * cells; at++) sum += values[at] as number;
    sums[channel] = sum;
  }
  const length = Math.hypot(...sums);
  return sums.map((sum) => sum / length);
}

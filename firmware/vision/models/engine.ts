import type { ModelName } from './catalogue.ts';

/** A square picture as three planes: red, green, blue. */
export interface Crop {
  side: number;
  rgb: Uint8Array<ArrayBuffer>;
}

/** A square grid of cells, one plane for each channel. */
export interface FeatureMap {
  side: number;
  values: Float32Array;
}

/** Gives the model's outputs in the catalogue's order. It blocks its thread while it works. */
export type RunModel = (crop: Crop) => Promise<FeatureMap[]>;

export type Engine = (folder: string, model: ModelName) => Promise<RunModel>;

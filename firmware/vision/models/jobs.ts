// What the inference thread is asked, and what it answers.
import type { Crop } from './engine.ts';
import type { Detection, EngineName, Pose } from './inference.ts';

export interface ThreadSetup {
  engine: EngineName;
  folder: string;
}

export type Job = { model: 'detector'; crop: Crop; minScore: number } | { model: 'pose' | 'features'; crop: Crop };

export interface JobResults {
  detector: Detection[];
  pose: Pose;
  features: Float32Array;
}

/** Replies come in the order of their jobs. */
export type Reply = { result: JobResults[Job['model']] } | { error: unknown };

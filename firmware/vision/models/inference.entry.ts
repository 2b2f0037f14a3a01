// The inference thread. The engines block while they work, which would stall the cameras on the main thread.
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { ModelName } from './catalogue.ts';
import type { Engine, FeatureMap, RunModel } from './engine.ts';
import type { EngineName } from './inference.ts';
import type { Job, JobResults, Reply, ThreadSetup } from './jobs.ts';
import { readDetections } from './read-detections.ts';
import { readFeatures } from './read-features.ts';
import { readPose } from './read-pose.ts';

const ENGINES: Record<EngineName, () => Promise<Engine>> = {
  onnx: async () => (await import('./engine-onnx.ts')).onnxEngine,
  tfjs: async () => (await import('./engine-tfjs.ts')).tfjsEngine,
};

const port = parentPort as MessagePort;
const { engine, folder }: ThreadSetup = workerData;
const loaded: Partial<Record<ModelName, RunModel>> = {};

async function work(job: Job): Promise<JobResults[ModelName]> {
  const run = loaded[job.model] ?? (await (await ENGINES[engine]())(folder, job.model));
  loaded[job.model] = run;
  const maps = await run(job.crop);
  const result = read(job, maps);
  // Little else is allocated here, so tens of megabytes would pile up before a collection.
  for (const { buffer } of [job.crop.rgb, ...maps.map(({ values }) => values)]) (buffer as ArrayBuffer).transfer(0);
  return result;
}

function read(job: Job, maps: FeatureMap[]): JobResults[ModelName] {
  if (job.model === 'detector') return readDetections(maps, job.minScore);
  return job.model === 'pose' ? readPose(maps) : readFeatures(maps);
}

for await (const [job] of on(port, 'message')) {
  const reply: Reply = await work(job).then(
    (result) => ({ result }),
    (error: unknown) => ({ error }),
  );
  port.postMessage(reply);
}

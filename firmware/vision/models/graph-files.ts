import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { io } from '@tensorflow/tfjs-core';
import { GRAPHS, type GraphName } from './catalogue.ts';

/** Reads a TensorFlow.js graph model from the models' folder. */
export async function readGraph(folder: string, name: GraphName): Promise<io.ModelArtifacts> {
  const read = (file: string) => readFile(join(folder, name, basename(file)));
  const json: io.ModelJSON = JSON.parse((await read(GRAPHS[name].file)).toString());
  const shards = await Promise.all(json.weightsManifest.flatMap((group) => group.paths).map(read));
  const weights = shards.map((shard) => new Uint8Array(shard).buffer);
  return io.getModelArtifactsForJSONSync(json, io.getWeightSpecs(json.weightsManifest), weights);
}

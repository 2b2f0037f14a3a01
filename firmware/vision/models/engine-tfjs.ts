import '@tensorflow/tfjs-backend-wasm';
import { loadGraphModelSync } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import { MODELS, type Model } from './catalogue.ts';
import type { Engine } from './engine.ts';
import { readGraph } from './graph-files.ts';

const CHANNELS_LAST = [0, 2, 3, 1];
const CHANNELS_FIRST = [0, 3, 1, 2];

/** Runs the graph as it was published: several times slower than ONNX Runtime, and the compiler's reference. */
export const tfjsEngine: Engine = async (folder, name) => {
  const model: Model = MODELS[name];
  await tf.setBackend('wasm');
  const graph = loadGraphModelSync(await readGraph(folder, model.graph));
  const nodes = model.outputs.map((output) => output.node);
  return async ({ side, rgb }) => {
    const maps = tf.tidy(() => {
      const picture = tf.transpose(tf.tensor(Float32Array.from(rgb), [1, 3, side, side]), CHANNELS_LAST);
      return [graph.execute({ [model.input]: picture }, nodes)].flat().map((map, index) => {
        const channels = model.outputs[index]?.channels;
        return tf.transpose(channels ? tf.gather(map, channels, 3) : map, CHANNELS_FIRST);
      });
    });
    const results = maps.map((map) => ({ side: map.shape[2] as number, values: map.dataSync<'float32'>() }));
    tf.dispose(maps);
    return results;
  };
};

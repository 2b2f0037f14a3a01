import { join } from 'node:path';
import type { Tensor } from 'onnxruntime-node';
import type { Engine } from './engine.ts';

/**
 * ONNX Runtime reports to its maker unless this is set before it loads. A worker thread's `process.env` is only a
 * copy, so whoever starts a worker calls this first.
 */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = '1';
}

export const onnxEngine: Engine = async (folder, model) => {
  disableTelemetry();
  const { default: runtime } = await import('onnxruntime-node');
  // One thread means no pool, and so nothing that spins while the cameras are idle.
  const session = await runtime.InferenceSession.create(join(folder, `${model}.onnx`), {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // The arena would keep the peak of every model for good: a quarter of the process.
    enableCpuMemArena: false,
    logSeverityLevel: 3,
  });
  return async ({ side, rgb }) => {
    const results = await session.run({ picture: new runtime.Tensor('uint8', rgb, [1, 3, side, side]) });
    return session.outputNames.map((name) => {
      const { dims, data } = results[name] as Tensor;
      return { side: dims[2] as number, values: data as Float32Array };
    });
  };
};

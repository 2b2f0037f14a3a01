import { existsSync } from 'node:fs';
import { WatchfulError } from '../../protocol/errors.ts';
import { DETECTOR_SIDE_PIXELS, FEATURES_SIDE_PIXELS, modelsFolder, POSE_SIDE_PIXELS } from './catalogue.ts';
import { cropFrame, placeInFrame, squareWindow, windowOf } from './crop.ts';
import { type EngineName, type Inference, JOINTS } from './inference.ts';
import { InferenceThread } from './inference-thread.ts';
import { clipBox } from './read-detections.ts';

/** One serves all cameras. Each model is loaded when it is first needed. */
export function startInference({ engine = 'onnx' }: { engine?: EngineName } = {}): Inference {
  const folder = modelsFolder();
  if (!existsSync(folder)) {
    throw new WatchfulError(
      'unavailable',
      `The models are missing from ${folder}. Run "watchful up", which fetches them.`,
    );
  }
  const thread = new InferenceThread({ engine, folder });
  return {
    async detect(frame, region, { minScore = 0.3 } = {}) {
      const window = windowOf(region);
      const crop = cropFrame(frame, window, DETECTOR_SIDE_PIXELS);
      const found = await thread.run({ model: 'detector', crop, minScore });
      return found
        .map(({ box, ...detection }) => {
          const size = { width: box.width * region.width, height: box.height * region.height };
          return { ...detection, box: clipBox({ ...placeInFrame(window, box), ...size }) };
        })
        .filter(({ box }) => box.width > 0 && box.height > 0);
    },
    async pose(frame, region, leanRadians = 0) {
      const window = squareWindow(frame, region, leanRadians);
      const pose = await thread.run({ model: 'pose', crop: cropFrame(frame, window, POSE_SIDE_PIXELS) });
      for (const joint of JOINTS) Object.assign(pose[joint], placeInFrame(window, pose[joint]));
      return pose;
    },
    features: (frame, region) =>
      thread.run({ model: 'features', crop: cropFrame(frame, windowOf(region), FEATURES_SIDE_PIXELS) }),
    close: () => thread.close(),
  };
}

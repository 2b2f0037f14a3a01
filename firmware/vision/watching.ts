import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Observation } from '../protocol/observations.ts';
import { FallRule } from './falls/rule.ts';
import type { Footage } from './footage.ts';
import type { EngineName, Inference } from './models/inference.ts';
import { startInference } from './models/start-inference.ts';
import { Freeze } from './motion/blindness.ts';
import type { RuleMaker } from './rule.ts';
import { Scheduler } from './scheduler.ts';
import { Watcher } from './watcher.ts';

/** Every rule that runs on every camera, live and in `replay` alike. */
const RULES: ((inference: Inference) => RuleMaker)[] = [(inference) => (camera) => new FallRule(camera.id, inference)];

export interface Watching {
  inference: Inference;
  /** One watcher serves one unbroken stream. A `recorded` one owes nothing to the streams before it. */
  watch(stream: {
    camera: WatchedCamera;
    footage: Footage;
    recorded?: boolean;
    observe(observation: Observation): void;
  }): Watcher;
  close(): Promise<void>;
}

/** What all cameras share: the models, and their turns at them. */
export function startWatching({ engine }: { engine?: EngineName } = {}): Watching {
  const inference = startInference({ engine });
  const scheduler = new Scheduler(inference);
  const rules = RULES.map((prepare) => prepare(inference));
  // A frozen camera that is connected to again is frozen still.
  const freezes = new Map<string, Freeze>();
  return {
    inference,
    watch({ recorded, ...stream }) {
      const freeze = (!recorded && freezes.get(stream.camera.id)) || new Freeze();
      freezes.set(stream.camera.id, freeze);
      return new Watcher({ ...stream, scheduler, rules, freeze });
    },
    close: () => inference.close(),
  };
}

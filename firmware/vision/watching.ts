import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Observation } from '../protocol/observations.ts';
import { FallRule } from './falls/rule.ts';
import type { Footage } from './footage.ts';
import type { EngineName, Inference } from './models/inference.ts';
import { startInference } from './models/start-inference.ts';
import type { RuleMaker } from './rule.ts';
import { Scheduler } from './scheduler.ts';
import { Watcher } from './watcher.ts';

/** Every rule that runs on every camera, live and in `replay` alike. */
const RULES: ((inference: Inference) => RuleMaker)[] = [(inference) => (camera) => new FallRule(camera.id, inference)];

export interface Watching {
  inference: Inference;
  /** One watcher serves one unbroken stream. */
  watch(stream: { camera: WatchedCamera; footage: Footage; observe(observation: Observation): void }): Watcher;
  close(): Promise<void>;
}

/** What all cameras share: the models, and their turns at them. */
export function startWatching({ engine }: { engine?: EngineName } = {}): Watching {
  const inference = startInference({ engine });
  const scheduler = new Scheduler(inference);
  const rules = RULES.map((prepare) => prepare(inference));
  return {
    inference,
    watch: (stream) => new Watcher({ ...stream, scheduler, rules }),
    close: () => inference.close(),
  };
}

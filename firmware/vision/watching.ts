import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Observation } from '../protocol/observations.ts';
import { FallRule } from './falls/rule.ts';
import type { Footage } from './footage.ts';
import type { EngineName, Inference } from './models/inference.ts';
import { startInference } from './models/start-inference.ts';
import { Freeze } from './motion/blindness.ts';
import type { RuleMaker } from './rule.ts';
import { Scheduler } from './scheduler.ts';
import type { Lesson } from './teaching/lesson.ts';
import { TeachingRule } from './teaching/rule.ts';
import { Watcher } from './watcher.ts';

/** Every rule that runs on every camera, live and in `replay` alike. */
function rulesFor(inference: Inference, lessons: () => readonly Lesson[]): RuleMaker[] {
  return [({ id }) => new FallRule(id, inference), ({ id }) => new TeachingRule(id, inference, lessons)];
}

export interface Watching {
  inference: Inference;
  /** Replaces all that the owner has taught. */
  learn(lessons: readonly Lesson[]): void;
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
  let lessons: readonly Lesson[] = [];
  const rules = rulesFor(inference, () => lessons);
  // A frozen camera that is connected to again is frozen still.
  const freezes = new Map<string, Freeze>();
  return {
    inference,
    learn(taught) {
      lessons = taught;
    },
    watch({ recorded, ...stream }) {
      const freeze = (!recorded && freezes.get(stream.camera.id)) || new Freeze();
      freezes.set(stream.camera.id, freeze);
      return new Watcher({ ...stream, scheduler, rules, freeze });
    },
    close: () => inference.close(),
  };
}

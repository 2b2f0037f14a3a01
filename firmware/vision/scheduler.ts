import type { Frame } from '../media/frame.ts';
import type { Box } from '../protocol/fields.ts';
import type { Detection, Inference } from './models/inference.ts';

/** Weak detections cannot begin a track, but they keep one going. */
const MIN_SCORE = 0.2;

/**
 * Shares the detector. A camera waits for each region before it asks for the next, so first come, first served is a
 * round robin. Only one region is ever with the model, so the fall rule, which goes to it directly, waits for one at most.
 */
export class Scheduler {
  readonly #inference: Pick<Inference, 'detect'>;
  #last: Promise<unknown> = Promise.resolve();

  constructor(inference: Pick<Inference, 'detect'>) {
    this.#inference = inference;
  }

  detect(frame: Frame, region: Box): Promise<Detection[]> {
    const turn = this.#last.then(() => this.#inference.detect(frame, region, { minScore: MIN_SCORE }));
    // The failure belongs to the camera that asked, and must not stop the queue.
    this.#last = turn.catch(() => undefined);
    return turn;
  }
}

import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import type { Inference } from '../models/inference.ts';
import { Patch } from '../motion/patch.ts';
import type { Look } from '../rule.ts';
import { type Body, leanRadians, SURE, trunkBox, wholeBox } from './body.ts';
import type { Descent } from './descent.ts';
import { Follower } from './follower.ts';
import { postureOf } from './posture.ts';
import { movesNear } from './suspicion.ts';

const EVERY_MS = 350;
const STANDS_FOR_MS = 700;
/** With no pose for this long, and their place changed, they have left in some way that was not seen. */
const GONE_AFTER_MS = 15_000;
const VACATED_CHANGE = 0.4;

/** Stays with someone who has fallen until they stand. While nothing near them changes, it runs no model. */
export class Vigil {
  /** Where they were last seen down. */
  box: Box;
  readonly #inference: Pick<Inference, 'pose'>;
  readonly #descent: Descent;
  #down: Body;
  #patch: Patch;
  #follower: Follower | undefined;
  #checkedMs: number;
  #presentMs: number;
  #standingSinceMs: number | undefined;

  constructor(inference: Pick<Inference, 'pose'>, descent: Descent, body: Body, frame: Frame) {
    this.#inference = inference;
    this.#descent = descent;
    this.#down = body;
    this.box = wholeBox(body, frame.width / frame.height);
    this.#patch = this.#patchOf(body, frame);
    this.#checkedMs = this.#presentMs = frame.atMs;
  }

  async see(look: Look): Promise<'down' | 'got_up' | 'gone'> {
    const { frame } = look;
    if (frame.atMs - this.#checkedMs < EVERY_MS) return 'down';
    const vacated = this.#patch.changeIn(frame) > VACATED_CHANGE;
    if (!vacated) this.#presentMs = frame.atMs;
    if (!vacated && !movesNear(look, this.box)) return 'down';

    this.#checkedMs = frame.atMs;
    this.#follower ??= this.#followerFromTheFloor(frame);
    const body = await this.#follower.next(frame);
    const standing = body.score >= SURE && postureOf(body, this.#descent) === 'standing';
    this.#standingSinceMs = standing ? (this.#standingSinceMs ?? frame.atMs) : undefined;
    if (this.#standingSinceMs !== undefined) {
      look.stayAwake(frame.atMs + 2 * STANDS_FOR_MS);
      if (frame.atMs - this.#standingSinceMs < STANDS_FOR_MS) return 'down';
      if (vacated && !(await this.#mayBeSomeoneElse(look))) return 'got_up';
      this.#follower = this.#standingSinceMs = undefined;
    } else if (body.score >= SURE) {
      this.#down = body;
      this.#presentMs = frame.atMs;
      this.box = wholeBox(body, frame.width / frame.height);
      this.#patch = this.#patchOf(body, frame);
    }
    return frame.atMs - this.#presentMs > GONE_AFTER_MS ? 'gone' : 'down';
  }

  /** Whoever comes to help stands where the fallen person would, and "they got up" would then be a false comfort. */
  async #mayBeSomeoneElse({ frame }: Look): Promise<boolean> {
    const body = await this.#followerFromTheFloor(frame).next(frame);
    return body.score >= SURE && postureOf(body, this.#descent) !== 'standing';
  }

  #followerFromTheFloor({ width, height }: Frame): Follower {
    return new Follower(this.#inference, this.box, width / height, leanRadians(this.#down));
  }

  #patchOf(body: Body, frame: Frame): Patch {
    return new Patch(frame, trunkBox(body, this.#descent.stature, frame.width / frame.height));
  }
}

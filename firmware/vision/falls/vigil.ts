import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { scaled, touches } from '../geometry.ts';
import type { Inference } from '../models/inference.ts';
import { Patch } from '../motion/patch.ts';
import type { Look } from '../rule.ts';
import { type Body, leanRadians, SURE, tiltDegrees, trunkBox, wholeBox } from './body.ts';
import type { Descent } from './descent.ts';
import { Follower } from './follower.ts';
import { postureOf } from './posture.ts';
import { isUpright, movesNear } from './suspicion.ts';
import { THRESHOLDS } from './thresholds.ts';

const EVERY_MS = 350;
const STANDS_FOR_MS = 700;
/** With no pose for this long, and their place changed, they have left in some way that was not seen. */
const GONE_AFTER_MS = 15_000;
const VACATED_CHANGE = 0.4;

/** Stays with someone who has fallen until they stand. While nothing near them changes, it runs no model. */
export class Vigil {
  /** Where they were last seen down. */
  box: Box;
  readonly descent: Descent;
  readonly #inference: Pick<Inference, 'pose'>;
  #down: Body;
  #patch: Patch;
  #follower: Follower | undefined;
  #checkedMs: number;
  #presentMs: number;
  #standingSinceMs: number | undefined;
  /** Someone else has stood near them. */
  #helped = false;

  constructor(inference: Pick<Inference, 'pose'>, descent: Descent, body: Body, frame: Frame) {
    this.#inference = inference;
    this.descent = descent;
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
    const upright = this.#uprightNear(look);
    this.#helped ||= upright !== undefined && !vacated;
    if (!vacated && !movesNear(look, this.box)) return 'down';

    this.#checkedMs = frame.atMs;
    this.#follower ??= this.#followerFromTheFloor(frame);
    let body = await this.#follower.next(frame);
    if (body.score < SURE && upright && !this.#helped) {
      // The pose model never had the heap on the floor, so it could not follow it up. The detector has them again.
      this.#follower = new Follower(this.#inference, upright, frame.width / frame.height);
      body = await this.#follower.next(frame);
    }
    const standing = body.score >= SURE && this.#isUp(body);
    this.#standingSinceMs = standing ? (this.#standingSinceMs ?? frame.atMs) : undefined;
    if (this.#standingSinceMs !== undefined) {
      look.stayAwake(frame.atMs + 2 * STANDS_FOR_MS);
      if (frame.atMs - this.#standingSinceMs < STANDS_FOR_MS) return 'down';
      if (vacated && !(await this.#mayBeSomeoneElse(look))) return 'got_up';
      this.#follower = this.#standingSinceMs = undefined;
    } else if (body.score >= SURE) {
      this.#presentMs = frame.atMs;
      // Half way up is not where they lie, and neither is a helper who bends over them.
      if (postureOf(body, this.descent, THRESHOLDS) !== 'raised') this.#liesAs(body, frame);
    }
    return frame.atMs - this.#presentMs > GONE_AFTER_MS ? 'gone' : 'down';
  }

  /** Whoever comes to help stands where the fallen person would, and "they got up" would then be a false comfort. */
  async #mayBeSomeoneElse({ frame }: Look): Promise<boolean> {
    const body = await this.#followerFromTheFloor(frame).next(frame);
    return body.score >= SURE && !this.#isUp(body);
  }

  /** Standing, or as high again as before they fell, as when back on their chair. */
  #isUp(body: Body): boolean {
    const { top, stature } = this.descent;
    const posture = postureOf(body, this.descent, THRESHOLDS);
    return (
      posture === 'standing' ||
      (posture === 'raised' && tiltDegrees(body) < 30 && body.shoulders.y < top + 0.08 * stature)
    );
  }

  /** The box of someone whom the detector has just found on their feet close by. */
  #uprightNear({ frame, tracks }: Look): Box | undefined {
    const stands = (box: Box): boolean =>
      box.height > 0.65 * this.descent.stature && isUpright(box, frame.width / frame.height);
    return tracks
      .flatMap(({ label, sightings }) => (label === 'person' ? sightings.slice(-1) : []))
      .find(({ atMs, box }) => frame.atMs - atMs < 2 * EVERY_MS && stands(box) && touches(box, scaled(this.box, 2)))
      ?.box;
  }

  #liesAs(body: Body, frame: Frame): void {
    this.#down = body;
    this.box = wholeBox(body, frame.width / frame.height);
    this.#patch = this.#patchOf(body, frame);
  }

  #followerFromTheFloor({ width, height }: Frame): Follower {
    return new Follower(this.#inference, this.box, width / height, leanRadians(this.#down));
  }

  #patchOf(body: Body, frame: Frame): Patch {
    return new Patch(frame, trunkBox(body, this.descent.stature, frame.width / frame.height));
  }
}

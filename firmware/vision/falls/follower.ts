import type { Frame } from '../../media/frame.ts';
import type { Box, Point } from '../../protocol/fields.ts';
import type { Inference, Pose } from '../models/inference.ts';
import {
  type Body,
  bodyOf,
  boxAround,
  FOLLOWED,
  GOOD,
  leanRadians,
  length,
  SURE,
  stature,
  tiltDegrees,
} from './body.ts';
import { Outline } from './outline.ts';

/** Below this score the outline stands in for the pose. */
const FAINT = 0.17;
/** As a share of the smallest crop. */
const LEAST_STATURE = 0.25;
/** How far from their last place an outline is looked for, as a share of the crop. */
const REACH = 0.35;
const UPRIGHT_RADIANS = 0.3;
const NEAR_TURNS = [1, -1];
const FAR_TURNS = [2.1, -2.1, Math.PI];
/** After this many frames without a sure pose, or one for someone walking out, each frame tries only one other angle. */
const PATIENCE_FRAMES = 6;
/** The crop's side over the body's length, and how fast it may change: a curled body must not shrink it to a limb. */
const CROP = { room: 1.45, growth: 1.2, shrinkage: 0.96, smallest: 0.7 };

/**
 * Follows one person with the pose model alone, since the detector loses most people who are lying down.
 * The model too was trained on upright people, so each crop is turned to stand the body up.
 */
export class Follower {
  readonly #inference: Pick<Inference, 'pose'>;
  readonly #aspect: number;
  readonly #smallestSide: number;
  readonly #outline: Outline;
  #middle: Point;
  #side: number;
  #lean: number;
  #last: Body | undefined;
  #unsureFrames = 0;

  constructor(inference: Pick<Inference, 'pose'>, box: Box, aspect: number, lean = 0) {
    const { x, y, width, height } = box;
    this.#outline = new Outline(box, aspect);
    this.#lean = lean;
    this.#inference = inference;
    this.#aspect = aspect;
    this.#middle = { x: (x + width / 2) * aspect, y: y + height / 2 };
    this.#side = 1.3 * Math.max(width * aspect, height);
    this.#smallestSide = CROP.smallest * this.#side;
  }

  async next(frame: Frame): Promise<Body> {
    this.#outline.see(frame);
    const region = boxAround([this.#middle], this.#side / 2, this.#aspect);
    const { pose, body } = await this.#bestPose(frame, region);
    this.#unsureFrames = body.score >= SURE ? 0 : this.#unsureFrames + 1;
    if (Math.min(body.score, (body.shoulders.score + body.hips.score) / 2) >= FOLLOWED) {
      this.#moveTo(pose, body);
      this.#last = body;
      return body;
    }
    const outlined = this.#byOutline(body);
    this.#last = outlined ?? this.#last;
    return outlined ?? body;
  }

  /** Carries on from the last body. Shadows and the place that they left have changed too, but lie apart, or still. */
  #byOutline(weak: Body): Body | undefined {
    if (!this.#last || this.#isWalkingOut(this.#last)) return undefined;
    const reach = REACH * this.#side;
    const found = this.#outline.find(boxAround([this.#middle], reach, this.#aspect));
    if (!found) return undefined;
    if (found.moving) this.#middle = found.middle;
    const marks = { outlined: true, clearOfStart: found.clearOfStart };
    if (weak.score >= FAINT && length(weak.hips, this.#middle) < reach) return { ...weak, ...marks };
    const guess = { atMs: weak.atMs, score: FAINT, ...marks };
    if (!found.moving) return { ...this.#last, ...guess };
    const middle = { ...found.middle, score: 0 };
    return { ...guess, shoulders: { ...found.top, score: 0 }, hips: middle, knees: middle, ankles: middle };
  }

  #isWalkingOut(body: Body): boolean {
    const { x } = body.shoulders;
    return !body.outlined && tiltDegrees(body) < 45 && Math.min(x, this.#aspect - x) < 0.15 * stature(body);
  }

  async #bestPose(frame: Frame, region: Box): Promise<{ pose: Pose; body: Body }> {
    const tryAt = async (lean: number): Promise<{ pose: Pose; body: Body }> => {
      const pose = await this.#inference.pose(frame, region, lean);
      const body = bodyOf(pose, frame.atMs, this.#aspect);
      // The model finds people in coats, bedposts and door handles, and prefers a bystander to a heap.
      const isThem = stature(body) > LEAST_STATURE * this.#smallestSide && this.#outline.bears(body);
      return { pose, body: isThem ? body : { ...body, score: body.score / 4 } };
    };
    let best = await tryAt(this.#lean);
    const upright = Math.abs(this.#lean) < UPRIGHT_RADIANS;
    for (const { lean, below } of this.#otherLeans()) {
      if (best.body.score >= (upright ? SURE : below)) break;
      const other = await tryAt(lean);
      if (other.body.score > best.body.score) best = other;
    }
    return best;
  }

  /** Each is worth a try while the best score is `below` its own. */
  #otherLeans(): { lean: number; below: number }[] {
    const leans = [
      ...(Math.abs(this.#lean) > UPRIGHT_RADIANS ? [{ lean: 0, below: GOOD }] : []),
      ...NEAR_TURNS.map((turn) => ({ lean: this.#lean + turn, below: GOOD })),
      ...FAR_TURNS.map((turn) => ({ lean: this.#lean + turn, below: SURE })),
    ];
    const leaving = this.#last && this.#isWalkingOut(this.#last);
    if (this.#unsureFrames < (leaving ? 1 : PATIENCE_FRAMES)) return leans;
    return leans.splice(this.#unsureFrames % leans.length, 1);
  }

  #moveTo(pose: Pose, body: Body): void {
    const joints = Object.values(pose).filter(({ score }) => score > 0.2);
    const points = joints.map(({ x, y }) => ({ x: x * this.#aspect, y }));
    const { x, y, width, height } = boxAround(points, 0, 1);
    this.#middle = { x: (x + width / 2 + body.hips.x) / 2, y: (y + height / 2 + body.hips.y) / 2 };
    const wanted = Math.max(CROP.room * Math.hypot(width, height), CROP.shrinkage * this.#side, this.#smallestSide);
    this.#side = Math.min(wanted, CROP.growth * this.#side);
    this.#lean = leanRadians(body);
  }
}

// Who crosses a camera's door line, and who waits outside it.
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import { DEFAULT_DOOR_LINE } from '../../protocol/door-line.ts';
import type { Box, Point } from '../../protocol/fields.ts';
import type { Direction } from '../../protocol/history.ts';
import { centre, clamp, distance, foot, lengthsApart, size } from '../geometry.ts';

// Distances are in the subject's own lengths.
/** Standing on the line is being on neither side. */
const THRESHOLD = 0.15;
/** How far past an end of the line a crossing still counts. */
const DOORPOST = 0.1;
const AT_THE_DOOR = 1.5;
const STANDING = 0.35;
/** Someone who fills this much of the picture's height is on the doorstep, and is no passer-by. */
const ON_DOORSTEP = 0.4;
/** How long someone is in view before they count as a caller: at the door, further off, and after coming from under the camera. */
const CALLER_AFTER_MS = { near: 600, far: 5000, unclear: 4000 };
/** A box this near a border of the picture is cut off by it. */
const BORDER = 0.03;
const HEADING_MS = 600;

type Door = Pick<WatchedCamera, 'doorLine' | 'flipDoor'>;

interface Step {
  atMs: number;
  box: Box;
}

/** One subject's way past a door. */
export class Passage {
  readonly #door: Door;
  readonly #aspect: number;
  readonly #fromMs: number;
  /** The side on which it was last clearly seen, and the side that has been reported. 1 is the line's right. */
  #side = 0;
  #reportedSide = 0;
  #sidePlace: Point | undefined;
  #crossed = false;
  #cameFromBelow: boolean | undefined;
  #steps: Step[] = [];
  #rest: Step | undefined;

  constructor(door: Door, aspect: number, fromMs: number) {
    this.#door = door;
    this.#aspect = aspect;
    this.#fromMs = fromMs;
  }

  /** Returns the direction if this step completes a crossing. */
  step(box: Box, atMs: number, threshold = THRESHOLD): Direction | undefined {
    this.#steps = [
      ...this.#steps.filter((step, index) => (this.#steps[index + 1] ?? step).atMs > atMs - HEADING_MS),
      { atMs, box },
    ];
    if (!this.#rest || lengthsApart(this.#rest.box, box, this.#aspect) > STANDING) this.#rest = { atMs, box };
    const atSide = box.x < BORDER || box.x + box.width > 1 - BORDER;
    this.#cameFromBelow ??= !atSide && foot(box).y > 1 - BORDER;
    // A leg that shows first at the side says nothing of where the body is.
    if (atSide && this.#side === 0 && !this.#door.doorLine) return undefined;
    const place = this.#placeOf(box);
    const { across } = this.#measure(place);
    const length = Math.min(size(box, this.#aspect), 0.4);
    if (Math.abs(across) < threshold * length && this.#side !== 0) return undefined;
    const [side, before] = [Math.sign(across) || -1, this.#sidePlace];
    // Whoever goes around the end of the line has changed sides without using the door.
    if (side !== this.#side && !(before && this.#passesBetweenPosts(before, place, length))) this.#reportedSide = side;
    [this.#side, this.#sidePlace] = [side, place];
    // A caller can come right up to a camera. By the default line, only someone who vanishes there has gone through.
    return this.#door.doorLine || side < 0 ? this.#report() : undefined;
  }

  /** It has left the picture, perhaps with a `trail` of motion. Returns the direction if that completes a crossing. */
  leave(trail?: Step): Direction | undefined {
    const followed = this.#steps.at(-1);
    const last = trail && followed && trail.atMs > followed.atMs ? trail : followed;
    // A door hides whoever is just past its line.
    return (last && this.step(last.box, last.atMs, 0)) ?? this.#report();
  }

  /** Whether it has come to the door from outside and is not simply walking through or past. */
  get isWaiting(): boolean {
    const [earlier, latest] = [this.#steps[0], this.#steps.at(-1)];
    if (this.#crossed || !earlier || !latest || !this.#rest) return false;
    const [seenMs, restedMs] = [latest.atMs - this.#fromMs, latest.atMs - this.#rest.atMs];
    const inside = this.#door.flipDoor ? -1 : 1;
    if (this.#reportedSide === inside) {
      if (this.#door.doorLine || inside < 0) return false;
      // The default line is a guess. Whoever came in from a side is on its near side without having left the house.
      if (this.#cameFromBelow) return restedMs >= CALLER_AFTER_MS.unclear;
    }
    const length = size(latest.box, this.#aspect);
    const now = this.#measure(this.#placeOf(latest.box));
    if (now.away > AT_THE_DOOR * length) return restedMs >= CALLER_AFTER_MS.far;
    if (seenMs < CALLER_AFTER_MS.near || latest.atMs - earlier.atMs < HEADING_MS / 2) return false;
    const seconds = (latest.atMs - earlier.atMs) / 1000;
    const speed = lengthsApart(earlier.box, latest.box, this.#aspect) / seconds;
    const inwards = (inside * (now.across - this.#measure(this.#placeOf(earlier.box)).across)) / seconds;
    const goingThrough = inwards > 0.15 * length && inside * now.across + 1.5 * inwards > 0;
    return !goingThrough && (speed < STANDING || latest.box.height >= ON_DOORSTEP);
  }

  #report(): Direction | undefined {
    if (this.#side === this.#reportedSide) return undefined;
    this.#reportedSide = this.#side;
    this.#crossed = true;
    return this.#side > 0 !== this.#door.flipDoor ? 'in' : 'out';
  }

  /** The owner draws a line on the floor. Close to a camera the feet are out of the picture, so the default uses the body. */
  #placeOf(box: Box): Point {
    return this.#door.doorLine ? foot(box) : centre(box);
  }

  /** In picture heights: to the right of the line, along it, beyond its nearer end, and from its nearest point. */
  #measure(place: Point): Record<'across' | 'along' | 'beyond' | 'away', number> {
    const { from, to } = this.#door.doorLine ?? DEFAULT_DOOR_LINE;
    const length = distance(from, to, this.#aspect) || 1;
    const [unitX, unitY] = [((to.x - from.x) * this.#aspect) / length, (to.y - from.y) / length];
    const [x, y] = [(place.x - from.x) * this.#aspect, place.y - from.y];
    const [across, along] = [unitX * y - unitY * x, unitX * x + unitY * y];
    const beyond = Math.abs(along - clamp(along, 0, length));
    return { across, along, beyond, away: Math.hypot(across, beyond) };
  }

  #passesBetweenPosts(before: Point, after: Point, length: number): boolean {
    const [a, b] = [this.#measure(before).across, this.#measure(after).across];
    const share = a / (a - b);
    const crossing = { x: before.x + share * (after.x - before.x), y: before.y + share * (after.y - before.y) };
    return this.#measure(crossing).beyond <= DOORPOST * length;
  }
}

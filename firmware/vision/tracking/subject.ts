import type { Box, Point } from '../../protocol/fields.ts';
import type { DetectedLabel } from '../../protocol/history.ts';
import { centre, lengthsApart, overlap, shifted } from '../geometry.ts';
import type { Detection } from '../models/inference.ts';
import type { Motion } from '../motion/background.ts';
import { shareSet } from '../motion/thumbnail.ts';
import type { Sighting, Track } from '../rule.ts';
import type { Appearance } from './appearance.ts';

const SIGHTINGS_KEPT = 12;
/** The share of a box that must change between two looks for its subject to count as stirring. */
const STIR_SHARE = 0.03;
const REST_OVERLAP = 0.6;
const TRAVEL_LENGTHS = 0.3;
/** The detector takes a crouching person for a pet, and a car from above for a bus, far more often than the reverse. */
const VOTES: Partial<Record<DetectedLabel, number>> = { person: 2, car: 2 };
const NEW_COLOURS = 0.35;
/** Speed is measured over about this long. */
const SPEED_MEMORY_MS = 600;

/** A detection, with what it looked like. */
export interface Find extends Detection {
  appearance: Appearance;
}

/** All that the tracker believes about one subject. */
export class Subject implements Track {
  readonly id: string;
  label: DetectedLabel;
  box: Box;
  sightings: Sighting[] = [];
  confirmed = false;
  misses = 0;
  name?: string;

  /** When it came into view. */
  fromMs: number;
  /** Where the detector first found it, and where the motion that brought it began. */
  readonly firstBox: Box;
  arrivalBox: Box;
  /** When it was last known to be in view, by the detector, by its pixels or by a rule. */
  presentMs: number;
  /** When the detector last looked for it. */
  checkedMs: number;
  /** When something last moved inside its box. */
  stirredMs = -Infinity;
  /** The motion that it last left when it could no longer be made out, and when that was seen to lead out of the picture. */
  trail?: { box: Box; atMs: number };
  walkedOutMs = -Infinity;
  /** In how many frames it has stirred with nobody else beside it. */
  stirs = 0;
  /** Until when a rule vouches for it. */
  keptUntilMs = -Infinity;
  /** It has been found well away from where it was first found, which clutter never is. */
  travelled = false;
  /** In picture fractions a second. */
  velocity: Point = { x: 0, y: 0 };
  /** As the detector last found it. */
  sighted: Appearance;
  /** As it was last followed, which differs once it has changed its shape unseen by the detector. */
  appearance: Appearance;
  /** Averaged over its sightings, so that one with someone else in the box does little harm. */
  colours: Float32Array;
  /** How often it has been found while those around it were accounted for as well. */
  timesApart = 0;
  readonly #votes = new Map<DetectedLabel, number>();

  constructor(id: string, find: Find, motion: Motion) {
    this.id = id;
    this.label = find.label;
    this.box = this.firstBox = this.arrivalBox = find.box;
    this.sighted = this.appearance = find.appearance;
    this.colours = find.appearance.colours;
    this.fromMs = this.presentMs = this.checkedMs = motion.thumbnail.atMs;
    this.sight(find, motion);
  }

  get latest(): Sighting {
    return this.sightings.at(-1) as Sighting;
  }

  /** It is where the detector found it the last two times, and has the same shape. */
  get isAtRest(): boolean {
    return (
      this.appearance === this.sighted &&
      this.sightings.slice(-2).every(({ box }) => overlap(box, this.box) > REST_OVERLAP)
    );
  }

  sight({ label, score, box, appearance }: Find, motion: Motion): void {
    const { atMs } = motion.thumbnail;
    const before = this.sightings.findLast((sighting) => atMs - sighting.atMs >= 150);
    // The first estimate comes from the detector alone, because the pixels were followed from a standing start.
    if (this.sightings.length === 1) this.velocity = { x: 0, y: 0 };
    if (before) this.#steer(before.box, box, atMs - before.atMs);
    this.sightings = [...this.sightings.slice(1 - SIGHTINGS_KEPT), { atMs, box, score }];
    this.box = box;
    this.sighted = this.appearance = appearance;
    this.colours = this.colours.map((share, bin) => share + NEW_COLOURS * ((appearance.colours[bin] ?? 0) - share));
    this.presentMs = this.checkedMs = atMs;
    this.misses = 0;
    this.noteStirring(motion);
    this.travelled ||= this.stirredMs > -Infinity && lengthsApart(this.firstBox, box, motion.aspect) > TRAVEL_LENGTHS;
    this.#votes.set(label, (this.#votes.get(label) ?? 0) + score ** 2 * (VOTES[label] ?? 1));
    if ((this.#votes.get(label) ?? 0) > (this.#votes.get(this.label) ?? 0)) this.label = label;
  }

  miss(atMs: number): void {
    this.misses++;
    this.checkedMs = atMs;
  }

  noteStirring({ thumbnail, changed, relit }: Motion): void {
    if (!relit && shareSet(thumbnail, changed, this.box) >= STIR_SHARE) this.stirredMs = thumbnail.atMs;
  }

  /** It was followed to this box, which has the size of the one before. */
  moveTo(box: Box, elapsedMs: number): void {
    this.#steer(this.box, box, elapsedMs);
    this.box = box;
  }

  /** Where it will be if it goes on as it was going. */
  expectedAfter(elapsedMs: number): Box {
    const seconds = Math.min(elapsedMs, 1000) / 1000;
    return shifted(this.box, { x: this.velocity.x * seconds, y: this.velocity.y * seconds });
  }

  #steer(from: Box, to: Box, elapsedMs: number): void {
    if (elapsedMs <= 0) return;
    const [a, b] = [centre(from), centre(to)];
    const weight = this.sightings.length < 2 ? 0.85 : 1 - Math.exp(-elapsedMs / SPEED_MEMORY_MS);
    const blend = (speed: number, moved: number): number => speed + weight * ((1000 * moved) / elapsedMs - speed);
    this.velocity = { x: blend(this.velocity.x, b.x - a.x), y: blend(this.velocity.y, b.y - a.y) };
  }
}

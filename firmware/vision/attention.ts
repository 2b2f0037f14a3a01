// Where the detector looks, and when. It is the largest cost, so each look must have a reason.
import type { Box } from '../protocol/fields.ts';
import { area, clamp, intersection, nesting, scaled, WHOLE_PICTURE } from './geometry.ts';
import type { Motion } from './motion/background.ts';
import { planRegions, showsWell, sweepRegions } from './regions.ts';
import { isAlive, isRidden } from './tracking/kinds.ts';
import type { Subject } from './tracking/subject.ts';

const EVERY_MS = { unproven: 150, outOfSight: 350, moving: 950, resting: 30_000, parked: 120_000 };
/** Motion in which nothing is found is tried less and less often, but still within a two-second walk. */
const RETRY_MS = { first: 150, last: 1500, forgotten: 5000 };
/** After the first sweep, one tile at a time is searched for whoever was missed: less often the longer nothing has moved. */
const SWEEP_TILE_EVERY_MS = { least: 30_000, most: 240_000, shareOfQuiet: 0.1 };
/** How many regions one camera may ask for: in a second, saved up, and in one frame. */
const BUDGET = { perSecond: 6, saved: 8, perFrame: 3 };

export class Attention {
  #tried: { box: Box; atMs: number; times: number }[] = [];
  #sweep: Box[] = [];
  #sweptMs = -Infinity;
  #movedMs = -Infinity;
  #nextTile = 0;
  #budget = BUDGET.saved;
  #lastMs = -Infinity;
  #turn = 0;

  /** A sweep is under way, so the picture has not all been searched. */
  get sweeping(): boolean {
    return this.#sweep.length > 0;
  }

  sweepAgain(): void {
    this.#sweptMs = -Infinity;
  }

  /** `lone` is for a frame that no other will follow soon, which gets the whole sweep at once. */
  regions(motion: Motion, subjects: readonly Subject[], { hurried, lone }: { hurried: boolean; lone: boolean }): Box[] {
    const { aspect, thumbnail } = motion;
    const { atMs } = thumbnail;
    const slowness = hurried ? 2 : 1;
    this.#budget = Math.min(BUDGET.saved, this.#budget + (BUDGET.perSecond * (atMs - this.#lastMs)) / 1000 / slowness);
    this.#lastMs = atMs;
    this.#tried = this.#tried.filter((tried) => atMs - tried.atMs < RETRY_MS.forgotten);

    const blobs = motion.moving.filter((blob) => !isExplained(blob, subjects));
    const wants = [
      ...subjects.map((subject) => ({
        box: intersection(subject.box, WHOLE_PICTURE),
        urgency: (atMs - subject.checkedMs) / (slowness * checkEveryMs(subject, subjects, atMs)),
      })),
      ...blobs.map((box) => ({ box, urgency: this.#urgencyOf(box, atMs) / slowness })),
    ]
      .filter(({ box }) => area(box) > 0)
      .sort((a, b) => b.urgency - a.urgency);
    const room = [1, 1.35, 0.85][this.#turn % 3];
    const due = wants.filter(({ urgency }) => urgency >= 1).map(({ box }) => box);
    const limit = Math.min(
      BUDGET.perFrame,
      Math.floor(this.#budget),
      planRegions(due, aspect, BUDGET.perFrame, room).length,
    );
    // Whoever is nearly due rides along in a region that is wanted anyway.
    const places = wants.filter(({ urgency }) => urgency >= 0.4).map(({ box }) => box);
    const regions = planRegions(places, aspect, limit, room);
    this.#budget -= regions.length;
    if (regions.length > 0) this.#turn++;
    for (const blob of blobs) if (regions.some((region) => showsWell(region, blob, aspect))) this.#noteTry(blob, atMs);
    return [...regions, ...this.#sweepFor(motion, lone)];
  }

  #urgencyOf(blob: Box, atMs: number): number {
    const tried = this.#tried.find(({ box }) => nesting(box, blob) > 0.5);
    if (!tried) return 2;
    return (atMs - tried.atMs) / Math.min(RETRY_MS.last, RETRY_MS.first * 1.4 ** tried.times);
  }

  #noteTry(blob: Box, atMs: number): void {
    const earlier = this.#tried.find(({ box }) => nesting(box, blob) > 0.5);
    this.#tried = [
      { box: blob, atMs, times: earlier ? earlier.times + 1 : 0 },
      ...this.#tried.filter((tried) => tried !== earlier),
    ];
  }

  #sweepFor({ relit, moving, aspect, thumbnail }: Motion, lone: boolean): Box[] {
    if (relit || moving.length > 0) this.#movedMs = thumbnail.atMs;
    const { least, most, shareOfQuiet } = SWEEP_TILE_EVERY_MS;
    const tileEveryMs = clamp(shareOfQuiet * (thumbnail.atMs - this.#movedMs), least, most);
    const sinceMs = thumbnail.atMs - this.#sweptMs;
    // A flickering light must not cost a whole sweep each time.
    if (relit || sinceMs === Infinity)
      this.#sweep = sinceMs > RETRY_MS.forgotten || this.sweeping ? sweepRegions(aspect) : [WHOLE_PICTURE];
    else if (!this.sweeping && sinceMs >= tileEveryMs) {
      const tiles = sweepRegions(aspect);
      this.#sweep = [tiles[this.#nextTile++ % tiles.length] ?? WHOLE_PICTURE];
    }
    if (this.sweeping) this.#sweptMs = thumbnail.atMs;
    return this.#sweep.splice(0, lone ? Infinity : 2);
  }
}

function checkEveryMs(subject: Subject, all: readonly Subject[], atMs: number): number {
  if (!subject.confirmed) return EVERY_MS.unproven * Math.max(1, subject.sightings.length - 3);
  if (subject.presentMs < atMs) return EVERY_MS.outOfSight * Math.max(1, subject.misses - 1);
  const hasRider = all.some(({ label, box }) => label === 'person' && nesting(box, subject.box) > 0.1);
  if (isRidden(subject) && subject.stirredMs >= atMs && !hasRider) return EVERY_MS.outOfSight;
  if (subject.stirredMs > subject.checkedMs) return EVERY_MS.moving * Math.min(3, 1 + subject.misses / 4);
  const restedMs = atMs - Math.max(subject.stirredMs, subject.fromMs);
  return Math.min(isAlive(subject.label) ? EVERY_MS.resting : EVERY_MS.parked, Math.max(2 * EVERY_MS.moving, restedMs));
}

/** Whether the subjects that are known account for most of a blob. */
function isExplained(blob: Box, subjects: readonly Subject[]): boolean {
  const known = subjects.reduce((sum, { box }) => sum + area(intersection(blob, scaled(box, 1.4))), 0);
  return known > 0.5 * area(blob);
}

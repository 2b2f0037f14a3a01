import type { Frame } from '../media/frame.ts';
import type { Correction } from '../protocol/camera-setup.ts';
import type { Box } from '../protocol/fields.ts';
import { Attention } from './attention.ts';
import { correctionFor } from './corrections/pattern.ts';
import { clipped, shareInside, size } from './geometry.ts';
import type { Detection } from './models/inference.ts';
import { Background, type Motion } from './motion/background.ts';
import { shrink } from './motion/thumbnail.ts';
import { isCutOff, regionAround, showsWell, withoutRepeats } from './regions.ts';
import type { Track } from './rule.ts';
import type { Scheduler } from './scheduler.ts';
import { FIRST_SCORE, isDoubtful, isFaint } from './tracking/confirmation.ts';
import { type Departure, departureFromStill } from './tracking/departure.ts';
import type { Subject } from './tracking/subject.ts';
import { Tracker } from './tracking/tracker.ts';

/** How long a rule's word that a subject is there holds. */
const KEEP_MS = 3000;
/** A lone still cannot wait for more frames, so each new subject in it is looked at again in crops this much larger. */
const SECOND_OPINIONS = [1.5, 2.2];
const MOST_SECOND_OPINIONS = 8;

export interface Seen {
  motion: Motion;
  moved: boolean;
  /** Something is undecided that the next frame can decide. */
  unsettled: boolean;
  /** Someone or something is in view in this very frame. */
  occupied: boolean;
  gone: Map<Subject, Departure>;
  /** Given up on, though the detector kept finding them. */
  doubtful: Subject[];
}

interface Circumstances {
  hurried: boolean;
  lone: boolean;
  /** The camera itself says that something moves. */
  signalled: boolean;
  corrections: readonly Correction[];
}

/** What one camera has in view: finds what moved in each frame, asks the detector about it, and tracks what it finds. */
export class Scene {
  readonly tracker = new Tracker();
  readonly #scheduler: Scheduler;
  readonly #background = new Background();
  readonly #attention = new Attention();
  #latest: Motion | undefined;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  differs(frame: Frame): boolean {
    const { relit, moving } = this.#compare(frame);
    return relit || moving.length > 0;
  }

  async see(frame: Frame, circumstances: Circumstances): Promise<Seen> {
    const { tracker } = this;
    const { atMs } = frame;
    const { corrections, lone } = circumstances;
    const motion = this.#compare(frame);
    tracker.follow(motion);
    await this.#search(frame, motion, this.#attention.regions(motion, tracker.subjects, circumstances), corrections);
    if (lone) await this.#lookAgain(frame, motion, circumstances);
    this.#applyCorrections(motion, corrections);
    const gone = tracker.release(atMs, lone ? departureFromStill : undefined);
    const boxes = tracker.subjects.map(({ box }) => box);
    this.#background.learn(motion, boxes);
    return {
      motion,
      moved: motion.relit || motion.moving.length > 0,
      unsettled:
        this.#attention.sweeping ||
        tracker.subjects.some((subject) => (subject.confirmed ? subject.presentMs < atMs : !isFaint(subject))),
      occupied: tracker.subjects.some(({ presentMs }) => presentMs >= atMs),
      gone,
      doubtful: [...gone.keys()].filter(isDoubtful),
    };
  }

  searchAfresh(): void {
    this.#attention.sweepAgain();
  }

  /** A rule vouches for a subject in the latest frame. */
  keep(track: Track, box: Box): Subject | undefined {
    return this.#latest && this.tracker.keep(track, box, this.#latest, KEEP_MS);
  }

  #compare(frame: Frame): Motion {
    if (this.#latest?.thumbnail.atMs !== frame.atMs) this.#latest = this.#background.compare(shrink(frame));
    return this.#latest;
  }

  async #search(frame: Frame, motion: Motion, regions: Box[], corrections: readonly Correction[]): Promise<void> {
    if (regions.length === 0) return;
    const whole: Detection[] = [];
    const cut: Detection[] = [];
    const { subjects } = this.tracker;
    for (const region of regions) {
      const straddling = subjects.filter(({ box }) => shareInside(clipped(box), region) < 0.8);
      const isPart = ({ box }: Detection): boolean =>
        isCutOff(box, region) || straddling.some((subject) => shareInside(box, subject.box) > 0.6);
      for (const detection of await this.#scheduler.detect(frame, region)) {
        if (correctionFor(detection, motion.thumbnail, corrections)?.real === false) continue;
        (isPart(detection) ? cut : whole).push(detection);
      }
    }
    // A part of someone says nothing of their place or size, so it counts only where nothing better is known.
    const parts = cut.filter(({ box }) => ![...whole, ...subjects].some((known) => shareInside(box, known.box) > 0.5));
    const sought = subjects.filter(
      ({ box }) =>
        regions.some((region) => showsWell(region, box, motion.aspect)) &&
        !cut.some((part) => shareInside(box, part.box) > 0.6 && !whole.some((it) => shareInside(box, it.box) > 0.3)),
    );
    this.tracker.sight(
      withoutRepeats([...whole, ...parts.filter(({ score }) => score >= FIRST_SCORE)]),
      sought,
      motion,
    );
  }

  async #lookAgain(frame: Frame, motion: Motion, { corrections, signalled }: Circumstances): Promise<void> {
    const { aspect } = motion;
    // One still cannot show a subject moving, but it can differ from the last, and the camera can say why it sent it.
    for (const subject of this.tracker.subjects) if (signalled || subject.stirredMs === frame.atMs) subject.stirs += 2;
    for (const room of SECOND_OPINIONS) {
      const open = this.tracker.subjects.filter(({ confirmed, misses }) => !confirmed || misses === 1);
      const regions = open.map(({ box }) => regionAround(box, room * size(box, aspect), aspect));
      await this.#search(frame, motion, regions.slice(0, MOST_SECOND_OPINIONS), corrections);
    }
  }

  #applyCorrections(motion: Motion, corrections: readonly Correction[]): void {
    for (const subject of this.tracker.subjects) {
      // Whatever has walked here is not the thing that the owner meant.
      const correction = !subject.travelled && correctionFor(subject, motion.thumbnail, corrections);
      if (!correction) continue;
      if (!correction.real) this.tracker.forget(subject);
      else if (!subject.confirmed) this.tracker.confirm(subject, motion);
    }
  }
}

import type { Box } from '../../protocol/fields.ts';
import { nesting, shareInside, touchesEdge } from '../geometry.ts';
import type { Detection } from '../models/inference.ts';
import type { Motion } from '../motion/background.ts';
import { appearanceOf } from './appearance.ts';
import { FIRST_SCORE, isProven } from './confirmation.ts';
import { type Departure, departureOf } from './departure.ts';
import { follow } from './follow.ts';
import { hasTurnedInto, isBackAs, spansOthers, standsApart } from './identity.ts';
import { isAlive, isRidden, KIND_OF } from './kinds.ts';
import { match } from './matching.ts';
import { type Find, Subject } from './subject.ts';

const MAX_SUBJECTS = 48;
/** How far back the motion that brought a subject in is traced, to date its arrival. */
const TRACE_MS = 3000;
/** Whatever is found at rest this soon after watching began was there from the start. */
const SETTLING_MS = 5000;
/** How long a subject that was lost at rest is remembered: a parked car must outlast a dark night. */
const REMEMBER_MS = { alive: 10 * 60_000, parked: 24 * 3_600_000 };

/** Turns one camera's detections into subjects. It has no clock and does no I/O. */
export class Tracker {
  subjects: Subject[] = [];
  /** Lost at rest. Whatever is later found resting in the same place is the same subject. */
  #remembered: Subject[] = [];
  #recentMotion: { atMs: number; moving: Box[] }[] = [];
  #startMs: number | undefined;
  #serial = 0;

  /** Begins a frame: moves every subject to where its pixels have gone. */
  follow(motion: Motion): void {
    const { atMs } = motion.thumbnail;
    const elapsedMs = atMs - (this.#recentMotion.at(-1)?.atMs ?? atMs);
    this.#startMs ??= atMs;
    this.#recentMotion = [
      ...this.#recentMotion.filter((m) => atMs - m.atMs < TRACE_MS),
      { atMs, moving: motion.moving },
    ];
    for (const subject of this.subjects) {
      // The empty scene is learnt afresh after a change of light, with whoever is there in it.
      if (motion.relit) subject.appearance.foreground = 0;
      follow(
        subject,
        this.subjects.filter((other) => other !== subject),
        motion,
        elapsedMs,
      );
    }
  }

  /** Takes in what the detector found. The `sought` subjects were in plain view of it. */
  sight(detections: readonly Detection[], sought: readonly Subject[], motion: Motion): void {
    const finds = detections.map((detection) => ({ ...detection, appearance: appearanceOf(motion, detection.box) }));
    const near = this.subjects.filter(
      (subject) =>
        sought.includes(subject) ||
        subject.presentMs < motion.thumbnail.atMs ||
        finds.some(({ box }) => nesting(box, subject.box) > 0.3),
    );
    const pairs = match(near, finds, motion);
    for (const [subject, find] of pairs) subject.sight(find, motion);
    for (const subject of sought) if (!pairs.has(subject)) subject.miss(motion.thumbnail.atMs);
    const taken = new Set(pairs.values());
    for (const find of finds) if (!taken.has(find) && this.#isNew(find, motion)) this.#begin(find, motion);
    for (const subject of this.subjects) {
      if (subject.confirmed || subject.latest.atMs < motion.thumbnail.atMs) continue;
      if (spansOthers(subject, this.subjects)) continue;
      if (standsApart(subject, this.subjects)) subject.timesApart++;
      const known = this.subjects.some((other) => hasTurnedInto(other, subject));
      if (isProven(subject) && (known || subject.timesApart >= 2)) this.confirm(subject, motion);
    }
  }

  confirm(subject: Subject, motion: Motion): void {
    subject.confirmed = true;
    const earlier =
      this.subjects.find((other) => hasTurnedInto(other, subject)) ??
      this.#remembered.find((other) => isBackAs(other, subject));
    if (earlier) {
      this.#remembered = this.#remembered.filter((other) => other !== earlier);
      this.subjects = [...this.subjects.filter((other) => other !== subject && other !== earlier), earlier];
      earlier.sight({ ...subject.latest, label: subject.label, appearance: subject.sighted }, motion);
    }
  }

  /** A rule vouches for a subject. If it has been let go meanwhile, it is taken up again. */
  keep(subject: unknown, box: Box, motion: Motion, forMs: number): Subject | undefined {
    if (!(subject instanceof Subject)) return undefined;
    const { atMs } = motion.thumbnail;
    if (!this.subjects.includes(subject)) this.subjects.push(subject);
    this.#remembered = this.#remembered.filter((other) => other !== subject);
    const appearance = appearanceOf(motion, box);
    const velocity = { x: 0, y: 0 };
    return Object.assign(subject, {
      box,
      appearance,
      velocity,
      confirmed: true,
      presentMs: atMs,
      keptUntilMs: atMs + forMs,
    });
  }

  /** Ends a frame: lets go of the subjects that are gone, and returns them. */
  release(atMs: number, judge = departureOf): Map<Subject, Departure> {
    const gone = new Map<Subject, Departure>();
    for (const subject of this.subjects) {
      const departure = judge(subject, atMs);
      if (departure) gone.set(subject, departure);
      if (departure === 'lost' && subject.confirmed) this.#remembered.push(subject);
    }
    this.subjects = this.subjects.filter((subject) => !gone.has(subject));
    this.#remembered = this.#remembered
      .filter(({ label, presentMs }) => atMs - presentMs < REMEMBER_MS[isAlive(label) ? 'alive' : 'parked'])
      .slice(-MAX_SUBJECTS);
    return gone;
  }

  /** Nothing more will be seen. Only someone who had already gone out over the edge is known to have left. */
  releaseAll(atMs: number): Map<Subject, Departure> {
    return this.release(atMs, ({ presentMs, box }) => (presentMs < atMs - 500 && touchesEdge(box) ? 'ended' : 'lost'));
  }

  forget(subject: Subject): void {
    this.subjects = this.subjects.filter((other) => other !== subject);
  }

  /** The detector often boxes a part of someone as well as the whole, or the whole under a second label. */
  #isNew({ label, score, box }: Find, { thumbnail }: Motion): boolean {
    // A rider is hard to make out, but a bicycle does not move by itself.
    const rides = label === 'person' && this.subjects.some((cycle) => isRidden(cycle) && nesting(box, cycle.box) > 0.2);
    if ((score < FIRST_SCORE && !rides) || this.subjects.length >= MAX_SUBJECTS) return false;
    return !this.subjects.some((subject) => {
      if (subject.presentMs < thumbnail.atMs) return false;
      if (KIND_OF[subject.label] === KIND_OF[label]) return nesting(box, subject.box) > 0.65;
      return isAlive(label) && isAlive(subject.label) && score < 0.7 && shareInside(box, subject.box) > 0.7;
    });
  }

  #begin(find: Find, motion: Motion): void {
    const subject = new Subject(`${Math.round(motion.thumbnail.atMs)}-${this.#serial++}`, find, motion);
    let place = find.box;
    for (const { atMs, moving } of this.#recentMotion.toReversed()) {
      const blob = moving.find((box) => nesting(box, place) > 0.3);
      if (!blob || this.subjects.some((other) => KIND_OF[other.label] !== 'cycle' && nesting(other.box, blob) > 0.3))
        break;
      place = blob;
      subject.fromMs = atMs;
      subject.arrivalBox = blob;
    }
    const startMs = this.#startMs ?? subject.fromMs;
    if (subject.fromMs - startMs < SETTLING_MS && find.appearance.foreground < 0.1 && place === find.box)
      subject.fromMs = startMs;
    this.subjects.push(subject);
  }
}

// Turns tracked subjects into the hub's moments, with their pictures, directions and door alerts.
import type { Frame } from '../../media/frame.ts';
import { encodeJpeg } from '../../media/jpeg.ts';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import type { Direction, Moment } from '../../protocol/history.ts';
import type { Observation } from '../../protocol/observations.ts';
import { area, clamp, clipped, encloses, foot, touchesEdge } from '../geometry.ts';
import type { Seen } from '../scene.ts';
import type { Departure } from '../tracking/departure.ts';
import { isAlive } from '../tracking/kinds.ts';
import type { Subject } from '../tracking/subject.ts';
import { Passage } from './door.ts';

/** A picture is replaced only by one that is this much better, and not more often than this. */
const BETTER_PICTURE = { factor: 1.3, afterMs: 1500 };
const OUT_OF_ZONES_MS = 3000;
/** Callers who come together, or step out of view and back, are announced once. */
const ONE_CALL_MS = 20_000;

interface Stay {
  moment: Moment;
  /** How many moments this subject has had. */
  count: number;
  picture: { quality: number; atMs: number };
  passage?: Passage;
  calling?: boolean;
}

export class Moments {
  readonly #observe: (observation: Observation) => void;
  /** A subject that was lost at rest can come back for as long as the tracker remembers it. */
  readonly #stays = new WeakMap<Subject, Stay>();
  readonly #open = new Set<Subject>();
  #calledMs = -Infinity;

  constructor(observe: (observation: Observation) => void) {
    this.#observe = observe;
  }

  async see(camera: WatchedCamera, frame: Frame, subjects: readonly Subject[], seen: Seen): Promise<void> {
    const { atMs } = frame;
    let encoding: Promise<Uint8Array> | undefined;
    const jpeg = (): Promise<Uint8Array> => (encoding ??= encodeJpeg(frame));
    this.end(seen.gone);
    // The tracker drops whatever the owner has called nothing.
    this.end(new Map([...this.#open].filter((open) => !subjects.includes(open)).map((open) => [open, 'lost'])));
    for (const subject of subjects.filter(({ confirmed }) => confirmed)) {
      const stay = this.#follow(camera, subject, atMs, seen.motion.aspect);
      if (!stay) continue;
      if (takesPicture(stay, subject, atMs)) {
        this.#report(stay, { box: clipped(subject.box) });
        this.#observe({ type: 'picture', moment: stay.moment.id, jpeg: await jpeg() });
      }
      if (subject.label === 'person' && subject.presentMs >= atMs) this.#announce(stay, atMs);
    }
    for (const { label, box } of seen.doubtful.filter((subject) => isInZones(camera, subject))) {
      this.#observe({ type: 'unsure', camera: camera.id, atMs, label, box: clipped(box), jpeg: await jpeg() });
    }
  }

  /** A rule is about to report on this subject, so it needs a moment now, in a zone or not. */
  vouchFor(camera: WatchedCamera, subject: Subject, atMs: number): void {
    if (!this.#open.has(subject)) this.#begin(camera, subject, atMs);
  }

  /** The subjects whose open moments the owner has called nothing. */
  dismissed({ corrections }: WatchedCamera): Subject[] {
    return [...this.#open].filter((subject) =>
      corrections.some(({ id }) => id === this.#stays.get(subject)?.moment.id),
    );
  }

  idFor(camera: WatchedCamera, track: string): string {
    const subject = [...this.#open].find(({ id }) => id === track);
    return (subject && this.#stays.get(subject)?.moment.id) ?? `${camera.id}-${track}`;
  }

  end(gone: ReadonlyMap<Subject, Departure>): void {
    for (const [subject, state] of gone) {
      const stay = this.#open.delete(subject) && this.#stays.get(subject);
      if (!stay) continue;
      const direction = state === 'ended' ? stay.passage?.leave(subject.trail) : undefined;
      if (direction) this.#cross(stay, subject, direction, stay.moment.toMs);
      this.#report(stay, { state });
    }
  }

  #follow(camera: WatchedCamera, subject: Subject, atMs: number, aspect: number): Stay | undefined {
    const counts = isInZones(camera, subject) || atMs <= subject.keptUntilMs;
    const stay = this.#open.has(subject) ? this.#stays.get(subject) : counts && this.#begin(camera, subject, atMs);
    if (!stay) return undefined;
    if (counts) stay.moment.toMs = subject.presentMs;
    else if (atMs - stay.moment.toMs > OUT_OF_ZONES_MS) return void this.end(new Map([[subject, 'ended']]));
    const { label, name } = subject;
    if (label !== stay.moment.label || name !== stay.moment.name) this.#report(stay, { label, name });
    if (!camera.door || !isAlive(label) || subject.presentMs < atMs) return stay;
    if (!stay.passage) {
      stay.passage = new Passage(camera, aspect, subject.fromMs);
      if (stay.count === 1) stay.passage.step(subject.arrivalBox, subject.fromMs);
    }
    const direction = stay.passage.step(subject.box, atMs);
    if (direction) this.#cross(stay, subject, direction, atMs);
    return stay;
  }

  #begin(camera: WatchedCamera, subject: Subject, atMs: number): Stay {
    this.#open.add(subject);
    let stay = this.#stays.get(subject);
    if (stay?.moment.state !== 'lost') {
      const count = (stay?.count ?? 0) + 1;
      const walkedIn = stay || (camera.zones.length > 0 && !isInZones(camera, { box: subject.firstBox }));
      const moment = newMoment(camera.id, subject, count, walkedIn ? atMs : subject.fromMs);
      stay = { moment, count, picture: { quality: 0, atMs: -Infinity } };
      this.#stays.set(subject, stay);
    }
    this.#report(stay, { state: 'open', toMs: atMs });
    return stay;
  }

  /** A moment has one direction, so someone who steps out and comes back in has two moments. */
  #cross(stay: Stay, subject: Subject, direction: Direction, atMs: number): void {
    if (stay.moment.direction) {
      this.#report(stay, { state: 'ended', toMs: atMs });
      stay.moment = newMoment(stay.moment.camera, subject, ++stay.count, atMs);
      stay.picture = { quality: 0, atMs: -Infinity };
    }
    this.#report(stay, { direction });
  }

  #announce(stay: Stay, atMs: number): void {
    if (!stay.calling && !stay.passage?.isWaiting) return;
    if (!stay.calling && atMs - this.#calledMs > ONE_CALL_MS) {
      this.#observe({ type: 'waiting_at_door', camera: stay.moment.camera, atMs, moment: stay.moment.id });
    }
    stay.calling = true;
    this.#calledMs = atMs;
  }

  #report(stay: Stay, changes: Partial<Moment>): void {
    Object.assign(stay.moment, changes);
    this.#observe({ type: 'moment', moment: { ...stay.moment } });
  }
}

function newMoment(camera: string, { id, label, name }: Subject, count: number, fromMs: number): Moment {
  return {
    id: `${camera}-${id}${count > 1 ? `-${count}` : ''}`,
    camera,
    label,
    name,
    fromMs,
    toMs: fromMs,
    state: 'open',
  };
}

function isInZones({ zones }: WatchedCamera, { box }: Pick<Subject, 'box'>): boolean {
  const { x, y } = foot(box);
  const place = { x: clamp(x, 0.01, 0.99), y: clamp(y, 0.01, 0.99) };
  return zones.length === 0 || zones.some(({ outline }) => encloses(outline, place));
}

/** The best picture is the one in which the subject is large, whole and unmistakable. */
function takesPicture(stay: Stay, { latest, box }: Subject, atMs: number): boolean {
  const quality = latest.score * Math.sqrt(area(box)) * (touchesEdge(box) ? 0.6 : 1);
  const { picture } = stay;
  const better =
    latest.atMs === atMs &&
    quality > BETTER_PICTURE.factor * picture.quality &&
    atMs - picture.atMs >= BETTER_PICTURE.afterMs;
  if (!better && picture.atMs > -Infinity) return false;
  stay.picture = { quality, atMs };
  return true;
}

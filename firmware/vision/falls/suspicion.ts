// When a person is worth the pose model's time. This reads only the tracker's boxes, so it costs nothing.
import type { Box } from '../../protocol/fields.ts';
import { area, intersection, lengthsApart, scaled, touches } from '../geometry.ts';
import type { Look, Sighting, Track } from '../rule.ts';

/** A box is compared with those of this long before. */
const MEMORY_MS = 2500;
/** By the time a box shows it, a descent may have been going on for this long. */
const LEAD_MS = 1500;
/** Motion counts when it covers this share of the person's box. */
const STIRRED_SHARE = 0.2;
/** The pose of anyone shorter than this is noise. */
const LEAST_HEIGHT_PIXELS = 48;
/** Of the picture. Anything smaller has to be a confirmed person. */
const SPECK_HEIGHT = 0.1;
/** Among this many people the detector loses someone all the time, behind another, so only a box that drops counts. */
const CROWD = 4;

type Place = Pick<Sighting, 'atMs' | 'box'>;

export interface Suspicion {
  track: Track;
  atMs: number;
  /** Where they were then. */
  box: Box;
  jumped: boolean;
  /** Where they were before they began to go down. */
  before: Place;
}

interface Person {
  track: Track;
  /** Their box in each recent look. */
  trail: Place[];
  stirredMs: number;
  /** Whatever they did until then has been looked into. */
  clearedMs: number;
  /** Its first sighting was only a second box on someone else. */
  stray?: boolean;
  /** The sighting after which they were lost, if that has been looked into. */
  lostAfter?: Sighting;
}

/** Lower at the top and of another shape. Walking towards or away from the camera keeps the shape. */
export function hasSunk(before: Box, now: Box): boolean {
  const drop = (now.y - before.y) / before.height;
  const flattening = now.width / now.height / (before.width / before.height);
  return drop > 0.12 && (now.height < 0.75 * before.height || flattening > 1.5);
}

/** Falling towards the camera can keep the shape too, but goes down the picture faster than any walk. */
export function hasPlunged(before: Box, now: Box): boolean {
  return now.y - before.y > 0.6 * before.height;
}

/** A track that has lost its person can take hold of someone else. */
export function hasJumped(before: Box, now: Box, aspect: number): boolean {
  return lengthsApart(before, now, aspect) > 0.9;
}

export function isUpright({ width, height }: Box, aspect: number): boolean {
  return width * aspect < 0.75 * height;
}

export function movesNear({ moving }: Look, box: Box): boolean {
  return moving.some((blob) => touches(blob, scaled(box, 1.5)));
}

/** Those since a time, and the one that still held at that time: someone at rest is looked at rarely. */
function since<Item extends Place>(places: readonly Item[], fromMs: number): Item[] {
  return places.slice(
    Math.max(
      0,
      places.findLastIndex(({ atMs }) => atMs <= fromMs),
    ),
  );
}

/** Watches one camera's people for a box that drops, or a person who moves and is then not found. */
export class Suspicions {
  readonly #people = new Map<string, Person>();

  /** `vanished` says that the pose model could not find them either, so that looking again is of no use. */
  clear(track: Track, atMs: number, vanished: boolean): void {
    const person = this.#people.get(track.id);
    if (!person) return;
    person.clearedMs = atMs;
    person.lostAfter = vanished && track.misses > 0 ? track.sightings.at(-1) : undefined;
  }

  see({ frame, tracks, moving }: Look): Suspicion[] {
    const { atMs } = frame;
    const people = tracks.filter(({ label }) => label === 'person');
    for (const track of people) {
      const person = this.#people.get(track.id) ?? { track, trail: [], stirredMs: -Infinity, clearedMs: -Infinity };
      const near = scaled(track.box, 1.3);
      const moved = moving.reduce((sum, blob) => sum + area(intersection(blob, near)), 0);
      if (moved > STIRRED_SHARE * area(track.box)) person.stirredMs = atMs;
      person.trail = [...since(person.trail, atMs - MEMORY_MS), { atMs, box: track.box }];
      person.stray ??= isStray(track, people);
      this.#people.set(track.id, person);
    }
    const crowded = people.filter(({ confirmed }) => confirmed).length >= CROWD;
    const suspicions = [...this.#people.values()].flatMap(
      (person) => suspect(person, atMs, frame.width / frame.height, crowded) ?? [],
    );
    for (const id of this.#people.keys()) if (!people.some((track) => track.id === id)) this.#people.delete(id);
    return suspicions.filter(
      ({ track, before: { box } }) =>
        box.height * frame.height >= LEAST_HEIGHT_PIXELS && (track.confirmed || box.height >= SPECK_HEIGHT),
    );
  }
}

/** The detector often boxes a head or an arm as well as the whole person, who is watched on their own track. */
function isStray({ box }: Track, people: readonly Track[]): boolean {
  return people.some(
    (other) => other.confirmed && other.misses === 0 && touches(box, other.box) && area(box) < area(other.box) / 2,
  );
}

function suspect(person: Person, atMs: number, aspect: number, crowded: boolean): Suspicion | undefined {
  const { track, trail, stirredMs, clearedMs, lostAfter } = person;
  if (person.stray && !track.confirmed && track.sightings.length === 1) return undefined;
  if (atMs - stirredMs > MEMORY_MS || stirredMs <= clearedMs) return undefined;
  const sunkFrom = since(trail, clearedMs).findLast(
    (place) => hasSunk(place.box, track.box) || (atMs - place.atMs < LEAD_MS && hasPlunged(place.box, track.box)),
  );
  const missed = track.misses > 0 && lostAfter !== track.sightings.at(-1);
  const jumped = !crowded && hasJumped(trail.at(-2)?.box ?? track.box, track.box, aspect);
  const lost = jumped || (missed && !crowded);
  if (!sunkFrom && !lost) return undefined;
  const [before] = since(trail, Math.min(sunkFrom?.atMs ?? atMs, atMs - LEAD_MS));
  return before && { track, atMs, box: track.box, jumped, before };
}

import { area, distance, intersection, lengthsApart, nesting, overlap, size, WHOLE_PICTURE } from '../geometry.ts';
import type { Motion } from '../motion/background.ts';
import { likeness } from './appearance.ts';
import { FIRST_SCORE } from './confirmation.ts';
import { isAlive, KIND_OF } from './kinds.ts';
import type { Find, Subject } from './subject.ts';

/** How far from its expected place a subject may be found, in its own lengths, and how that grows while it is unseen. */
const REACH = 0.45;
const REACH_PER_SECOND = 0.5;
/** Until it has been found twice, nothing is known of its speed. */
const RUNNING = 4;
const MAX_REACH = 2;
/** A weak detection counts only right where its subject is expected. */
const WEAK_OVERLAP = 0.25;
const MAX_COST = 2.2;

/** Pairs finds with subjects, best fit first. Each is used at most once. */
export function match(subjects: readonly Subject[], finds: readonly Find[], motion: Motion): Map<Subject, Find> {
  const candidates = subjects
    .flatMap((subject) => finds.map((find) => ({ subject, find, cost: cost(subject, find, motion) })))
    .filter(({ cost }) => cost < MAX_COST)
    .sort((a, b) => a.cost - b.cost);
  const pairs = new Map<Subject, Find>();
  const taken = new Set<Find>();
  for (const { subject, find } of candidates) {
    if (pairs.has(subject) || taken.has(find)) continue;
    pairs.set(subject, find);
    taken.add(find);
  }
  return pairs;
}

function cost(subject: Subject, find: Find, { aspect, thumbnail }: Motion): number {
  const box = intersection(subject.box, WHOLE_PICTURE);
  const sameKind = KIND_OF[subject.label] === KIND_OF[find.label];
  // Someone on all fours is often called a dog, and a dog that sits up a person.
  const mistaken = isAlive(subject.label) && isAlive(find.label) && overlap(box, find.box) > 0.5;
  if (!sameKind && !mistaken) return Infinity;
  if (find.score < FIRST_SCORE && overlap(box, find.box) < WEAK_OVERLAP) return Infinity;

  const unseenSeconds = (thumbnail.atMs - subject.latest.atMs) / 1000;
  const speed = distance(subject.velocity, { x: 0, y: 0 }, aspect) / size(subject.box, aspect);
  const unsure = subject.sightings.length < 2 && subject.stirredMs > -Infinity ? RUNNING : REACH_PER_SECOND + speed / 3;
  const reach = Math.min(MAX_REACH, REACH + unsure * unseenSeconds);
  const apart = lengthsApart(subject.box, find.box, aspect);
  if (apart > reach) return Infinity;
  const unlike = 1 - likeness(subject.colours, find.appearance.colours);
  const resized = Math.abs(Math.log(area(find.box) / area(subject.latest.box)));
  const doubt = (sameKind ? 0 : 0.5) + (subject.confirmed ? 0 : 0.2) + 0.8 * (1 - find.score);
  return apart / Math.sqrt(reach) + 2 * unlike + 0.3 * resized + doubt - 0.6 * nesting(box, find.box);
}

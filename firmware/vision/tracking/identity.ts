// When a subject that has just been confirmed is one that is known already.
import type { Box } from '../../protocol/fields.ts';
import { nesting, overlap, scaled, shareInside } from '../geometry.ts';
import { isAlive, KIND_OF } from './kinds.ts';
import type { Subject } from './subject.ts';

const CLEAR_SCORE = 0.5;

/** Someone who changes their shape quickly, as in a fall, is lost and found anew in the same place, often as a pet. */
export function hasTurnedInto(known: Subject, fresh: Subject): boolean {
  const [first] = fresh.sightings;
  if (!first || !couldBePartOf(fresh, known) || known.misses === 0) return false;
  const seenTogether = known.sightings.some(({ atMs, score }) => atMs > first.atMs && score >= CLEAR_SCORE);
  const places = [known.latest.box, known.appearance.box];
  return !seenTogether && places.some((box) => [first.box, fresh.box].some((other) => touch(box, other)));
}

/** The detector often boxes a body in two parts. It is two subjects only if it finds both clearly, side by side. */
export function standsApart(fresh: Subject, all: readonly Subject[]): boolean {
  return all
    .filter((known) => couldBePartOf(fresh, known) && touch(known.box, fresh.box))
    .every(
      ({ latest, box }) =>
        latest.atMs === fresh.latest.atMs && latest.score >= CLEAR_SCORE && nesting(box, fresh.box) < 0.6,
    );
}

/** It also boxes two who are side by side as one. */
export function spansOthers(fresh: Subject, all: readonly Subject[]): boolean {
  const shares = all
    .filter(({ confirmed, presentMs }) => confirmed && presentMs >= fresh.latest.atMs)
    .filter(({ label }) => KIND_OF[label] === KIND_OF[fresh.label])
    .map((known) => shareInside(fresh.box, known.box))
    .filter((share) => share > 0.2);
  return shares.length > 1 && shares.reduce((sum, share) => sum + share) > 0.75;
}

/** Whoever was found at rest before the fresh subject came, and is still there, is someone else. */
function couldBePartOf(fresh: Subject, known: Subject): boolean {
  const resting = known.isAtRest && known.presentMs >= fresh.latest.atMs;
  return known !== fresh && known.confirmed && isAlive(known.label) && isAlive(fresh.label) && !resting;
}

function touch(a: Box, b: Box): boolean {
  return nesting(scaled(a, 1.3), b) > 0.2;
}

/** What was lost at rest, and is found resting in the same place, never left. */
export function isBackAs(lost: Subject, fresh: Subject): boolean {
  return !fresh.travelled && KIND_OF[lost.label] === KIND_OF[fresh.label] && overlap(lost.box, fresh.box) > 0.5;
}

// When a run of detections is a subject. What moves needs less proof than what has never moved, which is mostly clutter.
import { isAlive } from './kinds.ts';
import type { Subject } from './subject.ts';

/** A detection below this never begins a track, though it may continue one. */
export const FIRST_SCORE = 0.35;
const NOTABLE_SCORE = 0.45;

/** Each row is enough: this many sightings, with at least this mean score. */
const PROOF = {
  travelled: [
    { sightings: 2, score: 0.55 },
    { sightings: 3, score: 0.42 },
    { sightings: 5, score: 0.33 },
  ],
  stirred: [
    { sightings: 2, score: 0.68 },
    { sightings: 4, score: 0.55 },
  ],
  still: [
    { sightings: 2, score: 0.85 },
    { sightings: 3, score: 0.77 },
  ],
};

export function isProven(subject: Subject): boolean {
  // A parked car stirs whenever a headlight or a shadow passes over it.
  const stirred = isAlive(subject.label) && subject.stirs >= 2;
  const rows = PROOF[subject.travelled ? 'travelled' : stirred ? 'stirred' : 'still'];
  const scores = subject.sightings.map(({ score }) => score).sort((a, b) => b - a);
  return rows.some(({ sightings, score }) => {
    const sum = scores.slice(0, sightings).reduce((a, b) => a + b, 0);
    return scores.length >= sightings && sum >= sightings * score;
  });
}

/** A weak find where nothing has moved is nearly always a post or a coat. It can wait for the next look, however late. */
export function isFaint({ confirmed, stirredMs, sightings }: Subject): boolean {
  return !confirmed && stirredMs === -Infinity && sightings.every(({ score }) => score < NOTABLE_SCORE);
}

/** Found again and again in one place, but never convincingly: the owner can tell. */
export function isDoubtful({ label, confirmed, travelled, sightings }: Subject): boolean {
  return (
    isAlive(label) && !confirmed && !travelled && sightings.filter(({ score }) => score >= NOTABLE_SCORE).length >= 3
  );
}

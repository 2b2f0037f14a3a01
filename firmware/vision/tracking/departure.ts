// When a subject is gone. It stays until it is seen to leave, or until nothing in the picture speaks for it any more.
import { shareInside, touchesEdge, WHOLE_PICTURE } from '../geometry.ts';
import type { Subject } from './subject.ts';

const WALKED_OUT_MS = 350;
/** How long a subject may be out of sight and come back as the same visit. */
const AWAY_AT_EDGE_MS = 2000;
const HIDDEN_MS = 6000;
/** How long its pixels alone may speak for a subject that has moved since the detector last found it. */
const UNRECOGNISED_MS = 10 * 60_000;
const UNRECOGNISED_AT_EDGE_MS = 10_000;
const UNPROVEN_MS = 2500;
const UNPROVEN_STILL_SIGHTINGS = 5;

/** `ended`: it left. `lost`: it was at rest when it could no longer be made out, so it may well be there still. */
export type Departure = 'ended' | 'lost';

/** Stills are far apart, so someone who is missing from one, however it is searched, has gone. */
export function departureFromStill(subject: Subject, atMs: number): Departure | undefined {
  const missing = subject.confirmed && subject.misses >= 2 && subject.presentMs < atMs;
  return departureOf(subject, atMs) ?? (missing ? (subject.isAtRest ? 'lost' : 'ended') : undefined);
}

export function departureOf(subject: Subject, atMs: number): Departure | undefined {
  const { confirmed, misses, latest, box } = subject;
  if (atMs <= subject.keptUntilMs) return undefined;
  if (!confirmed) {
    const exhausted = subject.stirredMs < atMs - UNPROVEN_MS && subject.sightings.length >= UNPROVEN_STILL_SIGHTINGS;
    return exhausted || misses >= 4 || (misses > 0 && atMs - latest.atMs > UNPROVEN_MS) ? 'ended' : undefined;
  }
  const unseenMs = atMs - subject.presentMs;
  // The next person may come in where this one walked out, and must not be taken for them.
  if (unseenMs >= WALKED_OUT_MS && subject.walkedOutMs > subject.presentMs) return 'ended';
  if (misses === 0 && shareInside(box, WHOLE_PICTURE) > 0.3) return undefined;
  const atEdge = touchesEdge(box);
  if (unseenMs > (atEdge ? AWAY_AT_EDGE_MS : HIDDEN_MS)) return subject.isAtRest ? 'lost' : 'ended';
  if (subject.isAtRest) return undefined;
  const unrecognisedMs = atMs - Math.max(latest.atMs, subject.keptUntilMs);
  return unrecognisedMs > (atEdge ? UNRECOGNISED_AT_EDGE_MS : UNRECOGNISED_MS) ? 'lost' : undefined;
}

// When a person is worth the pose model's time. This reads only the tracker's boxes, so it costs nothing.
import type { Box } from '../../protocol/fields.ts';
import { area, intersection, scaled } from '../geometry.ts';
import type { Look, Sighting, Track } from '../rule.ts';

/** A box is compared with those of this long before. */
const MEMORY_MS = 2500;
/** Motion counts when it covers this share of the person's box. */
const STIRRED_SHARE = 0.2;

export interface Suspicion {
  track: Track;
  /** The last that was seen of them before they began to go down. */
  before: Sighting;
}

/** Lower at the top and of another shape. Walking towards or away from the camera keeps the shape. */
export function hasSunk(before: Box, now: Box): boolean {
  const drop = (now.y - before.y) / before.height;
  const flattening = now.width / now.height / (before.width / before.height);
  return drop > 0.4 || (drop > 0.12 && (now.height < 0.75 * before.height || flattening > 1.5));
}

/** The sightings from which a descent that is going on now could have begun. Someone at rest is sighted rarely. */
function recentSightings({ sightings }: Track, sinceMs: number): readonly Sighting[] {
  return sightings.slice(
    Math.max(
      0,
      sightings.findLastIndex(({ atMs }) => atMs <= sinceMs),
    ),
  );
}

/** Watches one camera's people for a box that drops, or a person who moves and is then not found. */
export class Suspicions {
  readonly #people = new Map<string, { track: Track; stirredMs: number; clearedMs: number; missCleared?: Sighting }>();

  /** Whatever this person did until now has been looked into. */
  clear(track: Track, atMs: number): void {
    const known = this.#people.get(track.id);
    if (known)
      Object.assign(known, { clearedMs: atMs, missCleared: track.misses ? track.sightings.at(-1) : undefined });
  }

  see({ frame: { atMs }, tracks, moving }: Look): Suspicion[] {
    for (const track of tracks.filter(({ label }) => label === 'person')) {
      const known = this.#people.get(track.id) ?? { track, stirredMs: -Infinity, clearedMs: -Infinity };
      const near = scaled(track.box, 1.3);
      const moved = moving.reduce((sum, blob) => sum + area(intersection(blob, near)), 0);
      if (moved > STIRRED_SHARE * area(track.box)) known.stirredMs = atMs;
      this.#people.set(track.id, { ...known, track });
    }
    return [...this.#people.values()].flatMap(({ track, stirredMs, clearedMs, missCleared }) => {
      if (!tracks.some(({ id }) => id === track.id)) this.#people.delete(track.id);
      if (atMs - stirredMs > MEMORY_MS || stirredMs <= clearedMs) return [];
      const recent = recentSightings(track, Math.max(atMs - MEMORY_MS, clearedMs));
      const latest = recent.at(-1) as Sighting;
      const sunkFrom = recent.findLast(({ box }) => hasSunk(box, track.box));
      const lost = track.misses > 0 && missCleared !== latest;
      if (!sunkFrom && !lost) return [];
      const beforeMs = Math.min((sunkFrom ?? latest).atMs, atMs - 1500);
      return [{ track, before: recentSightings(track, beforeMs)[0] as Sighting }];
    });
  }
}

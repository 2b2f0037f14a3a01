import type { Look, Track } from '../rule.ts';
import type { Known } from './known.ts';
import type { Light } from './light.ts';
import { identify } from './recognition.ts';
import { type Features, signatureOf } from './signature.ts';
import { LEAST_PIXELS } from './windows.ts';

/** An animal is named once this many more of its sightings were one pet than were any other. */
const LEAD = 2;

/** Names the dogs and cats that one camera tracks. */
export class Pets {
  readonly #features: Features;
  readonly #votes = new WeakMap<Track, Map<string, number>>();
  #known: Known[] = [];
  #light: Light = 'colour';

  constructor(features: Features) {
    this.#features = features;
  }

  learn(known: Known[], light: Light): void {
    [this.#known, this.#light] = [known.filter(({ works }) => works), light];
  }

  async see(look: Look): Promise<void> {
    const { frame, tracks } = look;
    if (this.#known.length === 0) return;
    for (const track of tracks.filter(({ label, name }) => (label === 'dog' || label === 'cat') && !name)) {
      // Only the detector's own boxes are like those that were taught.
      const { atMs, box } = track.sightings.at(-1) ?? {};
      if (atMs !== frame.atMs || !box || Math.max(box.width * frame.width, box.height * frame.height) < LEAST_PIXELS)
        continue;
      const pet = identify(await signatureOf(this.#features, frame, box), this.#known, this.#light);
      if (!pet || tracks.some(({ name }) => name === pet.name)) continue;
      const votes = this.#votes.get(track) ?? new Map<string, number>();
      const rivals = [...votes].filter(([name]) => name !== pet.name).map(([, count]) => count);
      const count = (votes.get(pet.name) ?? 0) + 1;
      this.#votes.set(track, votes.set(pet.name, count));
      if (count - Math.max(0, ...rivals) >= LEAD) look.name(track, pet.name);
    }
  }
}

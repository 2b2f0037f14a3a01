import { LIVE_WITHIN_MS } from '../history/view.ts';
import type { Observation } from '../protocol/observations.ts';
import type { Clock } from '../system/clock.ts';

interface Sight {
  /** The open moments of people. */
  people: Set<string>;
  /** Runs while the camera's coverage is fresh. */
  fresh?: NodeJS.Timeout;
}

/** How many people each camera sees now. */
export class Occupancy {
  readonly #sights = new Map<string, Sight>();
  readonly #clock: Clock;
  readonly #onChange: () => void;

  constructor(clock: Clock, onChange: () => void) {
    this.#clock = clock;
    this.#onChange = onChange;
  }

  /** Undefined while the camera is blind, which is not the same as nobody. */
  people(camera: string): number | undefined {
    const sight = this.#sights.get(camera);
    return sight?.fresh && sight.people.size;
  }

  observe(observation: Observation): void {
    if (observation.type === 'coverage') {
      if (this.#clock() - observation.toMs < LIVE_WITHIN_MS) this.#refresh(this.#sight(observation.camera));
    } else if (observation.type === 'health' && observation.health.state !== 'watching') {
      this.#sight(observation.camera).people.clear();
      this.#blind(this.#sight(observation.camera));
    } else if (observation.type === 'moment') {
      const { id, camera, label, state } = observation.moment;
      const sight = this.#sight(camera);
      const before = sight.people.size;
      if (label === 'person' && state === 'open') sight.people.add(id);
      else sight.people.delete(id);
      if (sight.people.size === before) return;
      // Nobody saw them leave, so the room must not pass for empty before the camera's health is reported.
      if (state === 'lost') this.#blind(sight);
      else this.#onChange();
    }
  }

  close(): void {
    for (const { fresh } of this.#sights.values()) clearTimeout(fresh);
  }

  #sight(camera: string): Sight {
    const sight = this.#sights.get(camera) ?? { people: new Set() };
    this.#sights.set(camera, sight);
    return sight;
  }

  #refresh(sight: Sight): void {
    if (sight.fresh?.refresh()) return;
    sight.fresh = setTimeout(() => this.#blind(sight), LIVE_WITHIN_MS);
    this.#onChange();
  }

  #blind(sight: Sight): void {
    clearTimeout(sight.fresh);
    sight.fresh = undefined;
    this.#onChange();
  }
}

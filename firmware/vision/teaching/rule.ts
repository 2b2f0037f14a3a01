// What the owner has taught, on one camera.
import type { Observation } from '../../protocol/observations.ts';
import { type LessonKind, UNSURE_LABEL } from '../../protocol/requests-teaching.ts';
import type { Look, Rule } from '../rule.ts';
import { type Known, knownTo } from './known.ts';
import type { Lesson } from './lesson.ts';
import { type Light, lightOf } from './light.ts';
import { Pets } from './pets.ts';
import { Scenes } from './scenes.ts';
import type { Features } from './signature.ts';
import { Stays } from './stays.ts';
import { Things } from './things.ts';

/** A grey room at dusk flickers between the two kinds of light, and each change costs a search. */
const LIGHT_HOLDS_MS = 10_000;

export class TeachingRule implements Rule {
  readonly #camera: string;
  readonly #lessons: () => readonly Lesson[];
  readonly #stays: Stays;
  readonly #things: Things;
  readonly #pets: Pets;
  readonly #scenes: Scenes;
  #learnt: { lessons: readonly Lesson[]; light: Light; atMs: number; known: Known[] } | undefined;

  /** `lessons` gives the same array for as long as nothing has changed. */
  constructor(camera: string, features: Features, lessons: () => readonly Lesson[]) {
    this.#camera = camera;
    this.#lessons = lessons;
    this.#stays = new Stays(camera);
    this.#things = new Things(features, this.#stays);
    this.#pets = new Pets(features);
    this.#scenes = new Scenes(features, this.#stays);
  }

  async see(look: Look): Promise<void> {
    const known = this.#learn(look);
    for (const part of [this.#things, this.#pets, this.#scenes]) await part.see(look);
    // In light that it was never shown in, finding nothing proves nothing.
    for (const { name, works } of known.filter(({ kind }) => kind !== 'scene')) {
      const label = this.#stays.labelOf(name);
      if (works && label === UNSURE_LABEL) this.#stays.end(name, 'ended', look.frame.atMs, look.emit);
      if (!works && !label) await this.#stays.begin(look, { name, label: UNSURE_LABEL });
    }
  }

  close(atMs: number, emit: (observation: Observation) => void): void {
    this.#stays.keepOnly([], atMs, emit);
  }

  #learn({ frame, emit }: Look): Known[] {
    const [lessons, learnt] = [this.#lessons(), this.#learnt];
    const same = learnt?.lessons === lessons;
    if (same && (learnt.known.length === 0 || frame.atMs - learnt.atMs < LIGHT_HOLDS_MS)) return learnt.known;
    const light = lightOf(frame);
    if (same && light === learnt.light) return learnt.known;

    const known = knownTo(lessons, this.#camera, light);
    const ofKind = (wanted: LessonKind): Known[] => known.filter(({ kind }) => kind === wanted);
    this.#learnt = { lessons, light, atMs: frame.atMs, known };
    this.#stays.keepOnly(
      known.map(({ name }) => name),
      frame.atMs,
      emit,
    );
    this.#things.learn(ofKind('thing'), light);
    this.#pets.learn(ofKind('pet'), light);
    this.#scenes.learn(ofKind('scene'));
    return known;
  }
}

// Falls: a suspicion from the tracker's boxes, an inquiry by pose, and after the alert a vigil until they stand.
import type { Box } from '../../protocol/fields.ts';
import type { Observation } from '../../protocol/observations.ts';
import { clipped, nesting } from '../geometry.ts';
import type { Inference } from '../models/inference.ts';
import type { Look, Rule, Track } from '../rule.ts';
import { Inquiry } from './inquiry.ts';
import { Suspicions } from './suspicion.ts';
import { THRESHOLDS } from './thresholds.ts';
import { type Judge, judgeBy } from './verdict.ts';
import { Vigil } from './vigil.ts';

/** Bounds the cost of a crowd, in which a fall is also least likely to go unnoticed. */
const MOST_INQUIRIES = 3;
/** The tracker can split a falling person in two, and each half is then followed to the floor. */
const SAME_FALL_MS = 1000;

const samePlace = (a: Box, b: Box): boolean => nesting(a, b) > 0.5;

export class FallRule implements Rule {
  readonly #camera: string;
  readonly #inference: Pick<Inference, 'pose'>;
  readonly #judge: Judge;
  readonly #suspicions = new Suspicions();
  readonly #inquiries = new Set<Inquiry>();
  readonly #ended = new WeakMap<Track, Inquiry>();
  /** Each with the track whose moment the alert names. */
  readonly #vigils = new Map<Vigil, Track>();

  constructor(camera: string, inference: Pick<Inference, 'pose'>, judge = judgeBy(THRESHOLDS)) {
    this.#camera = camera;
    this.#inference = inference;
    this.#judge = judge;
  }

  async see(look: Look): Promise<void> {
    for (const suspicion of this.#suspicions.see(look)) {
      const { id, box } = suspicion.track;
      const followed = [...this.#inquiries].some(({ track }) => track.id === id);
      const fallen = [...this.#vigils.keys()].some((vigil) => samePlace(vigil.box, box));
      if (followed || fallen || this.#inquiries.size >= MOST_INQUIRIES) continue;
      this.#inquiries.add(new Inquiry(this.#inference, this.#judge, suspicion, this.#ended.get(suspicion.track)));
    }
    for (const [vigil, track] of this.#vigils) await this.#keepVigil(vigil, track, look);
    for (const inquiry of this.#inquiries) await this.#inquire(inquiry, look);
  }

  /** The picture ended with someone on the floor after a fall. They were not seen to rise, so the alert goes. */
  close(atMs: number, emit: (observation: Observation) => void): void {
    const down = [...this.#inquiries].find(({ verdict }) => verdict.is === 'down');
    if (down) emit({ type: 'fall', camera: this.#camera, atMs, moment: down.track.id });
  }

  async #inquire(inquiry: Inquiry, look: Look): Promise<void> {
    await inquiry.see(look);
    const { verdict, box, bodies } = inquiry;
    const { frame } = look;
    if (verdict.is === 'descending') return;
    if (verdict.is === 'down') return void keepPresent(look, inquiry.track, box);
    this.#inquiries.delete(inquiry);
    if (bodies.length > 0) this.#ended.set(inquiry.track, inquiry);
    this.#suspicions.clear(inquiry.track, frame.atMs, inquiry.vanished);
    if (verdict.is === 'nothing') return;
    const isSameFall = (vigil: Vigil): boolean =>
      samePlace(vigil.box, box) || Math.abs(vigil.descent.atMs - verdict.descent.atMs) < SAME_FALL_MS;
    if ([...this.#vigils.keys()].some(isSameFall)) return;
    const track = keepPresent(look, inquiry.track, box);
    const clearest = bodies.slice(-4).reduce((best, body) => (body.score > best.score ? body : best));
    this.#vigils.set(new Vigil(this.#inference, verdict.descent, clearest, frame), track);
    look.emit({ type: 'fall', camera: this.#camera, atMs: frame.atMs, moment: track.id });
  }

  async #keepVigil(vigil: Vigil, track: Track, look: Look): Promise<void> {
    const state = await vigil.see(look);
    if (state === 'down') return void keepPresent(look, track, vigil.box);
    this.#vigils.delete(vigil);
    if (state === 'got_up')
      look.emit({ type: 'got_up', camera: this.#camera, atMs: look.frame.atMs, moment: track.id });
  }
}

/** Someone on the floor is still in the room. The tracker may have found them anew there, as another track. */
function keepPresent(look: Look, original: Track, box: Box): Track {
  const there = look.tracks.filter((track) => track.label === 'person' && samePlace(track.box, box));
  const track = look.tracks.find(({ id }) => id === original.id) ?? there[0] ?? original;
  look.keep(track, clipped(box));
  return track;
}

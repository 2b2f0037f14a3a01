import type { Box } from '../../protocol/fields.ts';
import { UNSURE_LABEL } from '../../protocol/requests-teaching.ts';
import { shareInside } from '../geometry.ts';
import { Patch } from '../motion/patch.ts';
import type { Look } from '../rule.ts';
import type { Known } from './known.ts';
import { type SceneState, stateOf } from './recognition.ts';
import { type Features, signatureOf } from './signature.ts';
import type { Stays } from './stays.ts';

/** A region that looks as it did is judged again only rarely. */
const JUDGE_EVERY_MS = { changed: 2000, same: 60_000 };
const CHANGED_SHARE = 0.03;
/** How long a new state has to last. A door that is opening, or someone walking by, is not yet a doubt. */
const HOLDS_MS: Record<SceneState, number> = { shown: 2000, not_shown: 2000, unsure: 15_000 };
const BLOCKED_SHARE = 0.15;

interface Region {
  judgedMs: number;
  patch: Patch;
  state: SceneState;
  /** What it has looked like since it last looked like `state`. */
  turning?: { to: SceneState; sinceMs: number; leftMs: number };
}

/** Follows the state of each taught region on one camera. */
export class Scenes {
  readonly #features: Features;
  readonly #stays: Stays;
  readonly #regions = new Map<string, Region>();
  #known: Known[] = [];

  constructor(features: Features, stays: Stays) {
    this.#features = features;
    this.#stays = stays;
  }

  learn(known: Known[]): void {
    this.#known = known;
    for (const [name, region] of this.#regions) {
      if (known.some((scene) => scene.name === name)) region.judgedMs = -Infinity;
      else this.#regions.delete(name);
    }
  }

  async see(look: Look): Promise<void> {
    for (const scene of this.#known) if (scene.boxes[0]) await this.#watch(look, scene, scene.boxes[0]);
  }

  async #watch(look: Look, scene: Known, box: Box): Promise<void> {
    const { frame, tracks } = look;
    const { atMs } = frame;
    const region = this.#regions.get(scene.name);
    if (region && !isDue(region, look)) return;
    const blocked = tracks.some(
      (track) => track.label === 'person' && track.confirmed && shareInside(box, track.box) > BLOCKED_SHARE,
    );
    const seen = blocked ? 'unsure' : stateOf(await signatureOf(this.#features, frame, box), scene);
    const judged: Region = { judgedMs: atMs, patch: new Patch(frame, box), state: seen };
    this.#regions.set(scene.name, judged);
    if (seen === region?.state) return;
    const earlier = region?.turning;
    const turning = earlier?.to === seen ? earlier : { to: seen, sinceMs: atMs, leftMs: earlier?.leftMs ?? atMs };
    // A region that flickers between the other states is in none of them.
    const undecided = atMs - turning.leftMs >= HOLDS_MS.unsure && region?.state !== 'unsure';
    if (!region || atMs - turning.sinceMs >= HOLDS_MS[seen])
      await this.#enter(look, scene, seen, seen === 'unsure' ? turning.leftMs : turning.sinceMs);
    else if (undecided) {
      judged.state = 'unsure';
      await this.#enter(look, scene, 'unsure', turning.leftMs);
    } else Object.assign(judged, { state: region.state, turning });
  }

  async #enter(look: Look, { name, boxes: [box] }: Known, state: SceneState, fromMs: number): Promise<void> {
    if (state === 'shown') return await this.#stays.begin(look, { name, label: 'scene', box, fromMs });
    // Whoever loses sight of a state has not seen it end.
    this.#stays.end(name, state === 'unsure' ? 'lost' : 'ended', fromMs, look.emit);
    if (state === 'unsure') await this.#stays.begin(look, { name, label: UNSURE_LABEL, fromMs });
  }
}

function isDue({ judgedMs, patch, turning }: Region, { frame, hurried }: Look): boolean {
  const sinceMs = frame.atMs - judgedMs;
  if (sinceMs < JUDGE_EVERY_MS.changed * (hurried ? 3 : 1)) return false;
  return !!turning || sinceMs >= JUDGE_EVERY_MS.same || patch.changeIn(frame) > CHANGED_SHARE;
}

// Taught things, and small things that are put down. Both lie still, so it is enough to look where the scene changed.
import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { correlation } from '../correlation.ts';
import { nesting, scaled, size, touches } from '../geometry.ts';
import type { Look, Sighting } from '../rule.ts';
import { isAlive } from '../tracking/kinds.ts';
import { type Change, Changes } from './changes.ts';
import type { Known } from './known.ts';
import type { Light } from './light.ts';
import { identify } from './recognition.ts';
import { type Features, layoutIn, signatureOf } from './signature.ts';
import type { Stays } from './stays.ts';
import { LEAST_PIXELS, windowsLike } from './windows.ts';

/** A change has to be the same in two checks this far apart. With nothing moving they are rarer. */
const CHECK_EVERY_MS = { stirred: 1500, quiet: 30_000 };
const SEARCH_AFTER_RELIGHT_MS = 60_000;
const SEARCH_WINDOWS = 5;
const VISIT_KEPT_MS = 20_000;
/** What one hand carries, as a share of the person's height. */
const SMALL = 0.4;
const STILL_THERE = 0.8;

interface Lying {
  box: Box;
  layout: Uint8Array;
  /** When something last moved over it. */
  disturbedMs: number;
}

export class Things {
  readonly #features: Features;
  readonly #stays: Stays;
  readonly #changes = new Changes();
  readonly #lying = new Map<string, Lying>();
  #known: Known[] = [];
  #light: Light = 'colour';
  #unsearched: Known[] = [];
  #visits: Pick<Sighting, 'atMs' | 'box'>[] = [];
  #stirredMs = -Infinity;
  #checkedMs = -Infinity;
  #searchDueMs = Infinity;
  #searchedMs = -Infinity;
  /** Those that were searched for while someone may have hidden them. */
  #hidden: Known[] = [];

  constructor(features: Features, stays: Stays) {
    this.#features = features;
    this.#stays = stays;
  }

  learn(known: Known[], light: Light): void {
    [this.#known, this.#light, this.#searchDueMs] = [known, light, -Infinity];
    this.#hidden = [];
    for (const name of this.#lying.keys()) if (!known.some((thing) => thing.name === name)) this.#lying.delete(name);
  }

  async see(look: Look): Promise<void> {
    const { frame, tracks, moving } = look;
    const { atMs } = frame;
    this.#noteActivity(look);
    if (look.hurried) return;
    const alive = tracks.filter(({ label }) => isAlive(label));
    const busy = [...alive.map(({ box }) => scaled(box, 1.2)), ...moving];
    const stirred = this.#checkedMs - this.#stirredMs < 2 * CHECK_EVERY_MS.stirred;
    if (atMs - this.#checkedMs >= CHECK_EVERY_MS[stirred ? 'stirred' : 'quiet']) {
      this.#checkedMs = atMs;
      this.#checkLying(look, busy);
      const changes = this.#changes.see(frame, busy);
      if (changes === 'relit')
        this.#searchDueMs = Math.min(this.#searchDueMs, this.#searchedMs + SEARCH_AFTER_RELIGHT_MS);
      else for (const change of changes) await this.#examine(look, change);
    }
    if (atMs >= this.#searchDueMs)
      [this.#unsearched, this.#searchedMs, this.#searchDueMs] = [[...this.#known], atMs, Infinity];
    if (alive.length === 0 && this.#unsearched.length === 0) this.#unsearched = this.#hidden.splice(0);
    // One thing a look, so that many lessons do not hold the camera up.
    const next = this.#unsearched.pop();
    if (next?.works && !this.#lying.has(next.name)) {
      await this.#search(look, next, busy);
      if (alive.length > 0 && !this.#hidden.includes(next)) this.#hidden.push(next);
    }
    if (this.#unsearched.length > 0) look.stayAwake(atMs + 500);
  }

  #noteActivity({ frame: { atMs }, tracks, moving }: Look): void {
    const people = tracks.filter(({ label, confirmed }) => label === 'person' && confirmed);
    if (moving.length > 0 || people.length > 0) this.#stirredMs = atMs;
    // Visits are counted back from the last check, so that rare looks at a quiet room do not outlast them.
    this.#visits = [
      ...this.#visits.filter((visit) => this.#checkedMs - visit.atMs < VISIT_KEPT_MS),
      ...people.map(({ box }) => ({ atMs, box })),
    ].slice(-1000);
    for (const lying of this.#lying.values())
      if (moving.some((blob) => touches(blob, lying.box))) lying.disturbedMs = atMs;
  }

  #checkLying({ frame, emit }: Look, busy: readonly Box[]): void {
    for (const [name, lying] of this.#lying) {
      if (busy.some((box) => touches(box, lying.box))) continue;
      const layout = layoutIn(frame, lying.box);
      if (correlation(layout, lying.layout) >= STILL_THERE) {
        lying.layout = layout;
        continue;
      }
      // If nothing was seen to take it, it may only have become too dark to make out.
      const taken = frame.atMs - lying.disturbedMs < VISIT_KEPT_MS;
      this.#stays.end(name, taken ? 'ended' : 'lost', taken ? lying.disturbedMs : frame.atMs, emit);
      this.#lying.delete(name);
      this.#searchDueMs = Math.min(this.#searchDueMs, frame.atMs);
    }
  }

  async #examine(look: Look, { box, added }: Change): Promise<void> {
    const { frame } = look;
    const aspect = frame.width / frame.height;
    const length = size(box, aspect);
    const visit = this.#visits.findLast((near) => touches(scaled(near.box, 1.3), box));
    const thing = length * frame.height >= 0.75 * LEAST_PIXELS && (await this.#identify(frame, box));
    if (thing) await this.#found(look, thing, box);
    else if (added && visit && length < SMALL * size(visit.box, aspect))
      await this.#stays.begin(look, { label: 'thing', box, fromMs: visit.atMs });
  }

  async #search(look: Look, thing: Known, busy: readonly Box[]): Promise<void> {
    const { frame } = look;
    const [latest] = thing.boxes.slice(-1);
    const elsewhere = latest ? windowsLike(frame, latest, thing.showing, SEARCH_WINDOWS) : [];
    for (const box of [...thing.boxes.toReversed(), ...elsewhere].filter((place) =>
      busy.every((other) => nesting(place, other) < 0.3),
    )) {
      if ((await this.#identify(frame, box)) === thing) return await this.#found(look, thing, box);
    }
  }

  async #identify(frame: Frame, box: Box): Promise<Known | undefined> {
    const working = this.#known.filter(({ works }) => works);
    return working.length > 0
      ? identify(await signatureOf(this.#features, frame, box), working, this.#light)
      : undefined;
  }

  async #found(look: Look, { name }: Known, box: Box): Promise<void> {
    const before = this.#lying.get(name);
    this.#lying.set(name, { box, layout: layoutIn(look.frame, box), disturbedMs: -Infinity });
    if (!before || nesting(before.box, box) < 0.5) await this.#stays.begin(look, { name, label: 'thing', box });
  }
}

import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { touchesEdge } from '../geometry.ts';
import type { Inference } from '../models/inference.ts';
import type { Look, Track } from '../rule.ts';
import { type Body, GOOD, SURE, wholeBox } from './body.ts';
import { SETTLED_AFTER_MS } from './descent.ts';
import { Follower } from './follower.ts';
import { isCleared } from './glance.ts';
import { movesNear, type Suspicion } from './suspicion.ts';
import type { Judge, Verdict } from './verdict.ts';

/** Waiting lets most suspicions clear themselves for nothing, and puts a whole descent into one rewind. */
const WAIT_MS = 1000;
const REWIND = { mostMs: 4000, everyMs: 100, afterGapMs: 700 };
/** Once they are down, a pose this often is enough. */
const DOWN_EVERY_MS = 350;
const BODIES_KEPT_MS = 12_000;

/** Looks into one suspicion: follows the person by pose from before it arose until there is a verdict. */
export class Inquiry {
  readonly track: Track;
  /** `descending` until it is known. */
  verdict: Verdict = { is: 'descending' };
  /** Where they are. */
  box: Box;
  bodies: Body[] = [];
  readonly #inference: Pick<Inference, 'pose'>;
  readonly #judge: Judge;
  readonly #suspicion: Suspicion;
  #follower: Follower | undefined;
  #rewound = false;
  /** Something has moved near them since their last pose. */
  #stirred = true;
  /** Descents until then were the earlier inquiry's to judge. */
  readonly #judgedMs: number = -Infinity;

  /** It carries on from an `earlier` one that has only just ended, so that one slow descent is not judged in halves. */
  constructor(inference: Pick<Inference, 'pose'>, judge: Judge, suspicion: Suspicion, earlier?: Inquiry) {
    const { track, atMs } = suspicion;
    this.#inference = inference;
    this.#judge = judge;
    this.track = track;
    this.box = track.box;
    this.#suspicion = suspicion;
    const last = earlier?.bodies.at(-1);
    if (!earlier || !last || atMs + WAIT_MS - last.atMs > REWIND.mostMs) return;
    this.bodies = earlier.bodies;
    this.#judgedMs = last.atMs - SETTLED_AFTER_MS;
    if (last.score >= SURE) this.#follower = earlier.#follower;
  }

  async see(look: Look): Promise<void> {
    const { frame } = look;
    look.stayAwake(frame.atMs + 1000);
    if (frame.atMs < this.#suspicion.atMs + WAIT_MS) return;
    if (!this.#rewound) {
      this.#rewound = true;
      if (await isCleared(this.#inference, this.#suspicion, frame)) {
        this.verdict = { is: 'nothing' };
        return;
      }
      await this.#catchUp(look);
    } else if (this.verdict.is === 'descending' && frame.atMs - (this.bodies.at(-1)?.atMs ?? 0) > REWIND.afterGapMs) {
      // An overloaded hub skips looks, but a descent cannot be judged with holes in it.
      await this.#catchUp(look);
    }
    this.#stirred ||= movesNear(look, this.box);
    await this.#addBody(frame);
    this.verdict = this.#judge({ bodies: this.bodies, sinceMs: this.#judgedMs, atEdge: touchesEdge(this.box) });
  }

  /** The pose model followed them, and lost them too. */
  get vanished(): boolean {
    return this.bodies.length > 0 && this.bodies.slice(-3).every(({ score }) => score < SURE);
  }

  async #catchUp({ frame, rewind }: Look): Promise<void> {
    const lastMs = this.bodies.at(-1)?.atMs;
    const wantedMs = lastMs ? lastMs + REWIND.everyMs : this.#suspicion.before.atMs - 300;
    for await (const earlier of rewind(Math.max(wantedMs, frame.atMs - REWIND.mostMs), REWIND.everyMs))
      await this.#follow(earlier);
  }

  async #addBody(frame: Frame): Promise<void> {
    const last = this.bodies.at(-1);
    if (last && frame.atMs - last.atMs <= (this.verdict.is === 'down' ? DOWN_EVERY_MS : 0)) return;
    if (last && last.score >= GOOD && !this.#stirred) this.bodies = [...this.bodies, { ...last, atMs: frame.atMs }];
    else await this.#follow(frame);
    this.#stirred = false;
  }

  async #follow(frame: Frame): Promise<void> {
    const aspect = frame.width / frame.height;
    this.#follower ??= new Follower(this.#inference, this.#suspicion.before.box, aspect);
    const body = await this.#follower.next(frame);
    this.bodies = [...this.bodies.filter(({ atMs }) => body.atMs - atMs < BODIES_KEPT_MS), body];
    if (body.score >= SURE) this.box = wholeBox(body, aspect);
  }
}

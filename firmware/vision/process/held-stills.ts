import type { Packet } from '../../media/frame.ts';
import type { Viewing } from './viewing.ts';

/** Stills that were taken no further apart than this show one scene, so whoever is in both is one moment. */
const SAME_SCENE_MS = 10_000;
const MORE_MAY_COME_MS = 3000;

/** Analyses, in order, the stills that a node held while the hub was away. */
export class HeldStills {
  readonly #view: () => Viewing;
  #viewing: Viewing | undefined;
  #lastMs = -Infinity;
  #turn: Promise<void> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;

  constructor(view: () => Viewing) {
    this.#view = view;
  }

  add(still: Packet): Promise<void> {
    if (still.atMs <= this.#lastMs || still.atMs > this.#lastMs + SAME_SCENE_MS) void this.end();
    this.#lastMs = still.atMs;
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.end(), MORE_MAY_COME_MS);
    this.#turn = this.#turn.then(() => {
      this.#viewing ??= this.#view();
      return this.#viewing.push(still);
    });
    return this.#turn;
  }

  end(): Promise<void> {
    clearTimeout(this.#idle);
    this.#turn = this.#turn.then(async () => {
      await this.#viewing?.close();
      this.#viewing = undefined;
    });
    return this.#turn;
  }
}

import { encodeJpeg } from '../../media/jpeg.ts';
import type { Box } from '../../protocol/fields.ts';
import type { Moment } from '../../protocol/history.ts';
import type { Observation } from '../../protocol/observations.ts';
import { clipped } from '../geometry.ts';
import type { Look } from '../rule.ts';

type Emit = (observation: Observation) => void;

/** One camera's open moments of taught names. A name has at most one at a time. */
export class Stays {
  readonly #camera: string;
  readonly #open = new Map<string, Moment>();
  #serial = 0;

  constructor(camera: string) {
    this.#camera = camera;
  }

  labelOf(name: string): string | undefined {
    return this.#open.get(name)?.label;
  }

  /** Ends the name's open moment, and begins this one. One with a box gets a picture. */
  async begin(
    look: Look,
    { name, label, box, fromMs = look.frame.atMs }: { name?: string; label: string; box?: Box; fromMs?: number },
  ): Promise<void> {
    const { frame } = look;
    if (name) this.end(name, 'ended', fromMs, look.emit);
    const id = `${this.#camera}-${Math.round(frame.atMs)}-t${this.#serial++}`;
    // Without a name it cannot be followed, so its moment is only the putting down.
    const state = name ? 'open' : 'ended';
    const moment: Moment = {
      id,
      camera: this.#camera,
      label,
      name,
      fromMs,
      toMs: frame.atMs,
      state,
      box: box && clipped(box),
    };
    if (name) this.#open.set(name, moment);
    look.emit({ type: 'moment', moment });
    if (box) look.emit({ type: 'picture', moment: id, jpeg: await encodeJpeg(frame) });
  }

  end(name: string, state: 'ended' | 'lost', atMs: number, emit: Emit): void {
    const moment = this.#open.get(name);
    if (!moment) return;
    this.#open.delete(name);
    emit({ type: 'moment', moment: { ...moment, state, toMs: Math.max(moment.fromMs, atMs) } });
  }

  /** Loses sight of every name but these. */
  keepOnly(names: readonly string[], atMs: number, emit: Emit): void {
    for (const name of this.#open.keys()) if (!names.includes(name)) this.end(name, 'lost', atMs, emit);
  }
}

import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { cropFrame, windowOf } from '../models/crop.ts';

const SIDE = 12;
const DIFFERENT_LEVELS = 18;

/** How one place in the picture looked. It tells cheaply whether anything has come or gone there. */
export class Patch {
  readonly #box: Box;
  readonly #rgb: Uint8Array;

  constructor(frame: Frame, box: Box) {
    this.#box = box;
    this.#rgb = this.#read(frame);
  }

  /** The share of it that looks different in this frame. */
  changeIn(frame: Frame): number {
    const changed = this.#read(frame).filter((value, at) => Math.abs(value - (this.#rgb[at] ?? 0)) > DIFFERENT_LEVELS);
    return changed.length / this.#rgb.length;
  }

  #read(frame: Frame): Uint8Array {
    return cropFrame(frame, windowOf(this.#box), SIDE).rgb;
  }
}

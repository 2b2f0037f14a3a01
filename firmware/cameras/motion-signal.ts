/** An ON that is neither repeated nor followed by OFF ends after this long. */
export const MOTION_LASTS_MS = 30_000;

/** A camera's own word that something moves. Only changes are passed on. */
export class MotionSignal {
  readonly #onChange: (on: boolean) => void;
  #ends: NodeJS.Timeout | undefined;

  constructor(onChange: (on: boolean) => void) {
    this.#onChange = onChange;
  }

  get on(): boolean {
    return this.#ends !== undefined;
  }

  set(on: boolean): void {
    const changed = on !== this.on;
    clearTimeout(this.#ends);
    this.#ends = on ? setTimeout(() => this.set(false), MOTION_LASTS_MS) : undefined;
    if (changed) this.#onChange(on);
  }
}

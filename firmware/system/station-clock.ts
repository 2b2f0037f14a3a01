import type { Clock } from './clock.ts';

const DAY_MS = 86_400_000;
/** Smaller changes of the system's clock are followed as they come. */
const JUMP_MS = 2000;
/** A clock that was right is overruled only by a jump that has lasted this long. */
const SETTLED_MS = 600_000;

/** The machine's clocks. `awakeMs` stops while it sleeps, and `sinceBootMs` does not. */
export interface SystemTime {
  wallMs(): number;
  awakeMs(): number;
  sinceBootMs(): number;
  /** Undefined where the machine cannot tell. */
  synchronised(): boolean | undefined;
}

/** The station's time has moved by `byMs`. What was recorded from `wrongSinceMs` on is off by as much. */
export interface Step {
  byMs: number;
  wrongSinceMs?: number;
}

/** The station's time. It never starts before it last ran, and follows a jump of the system's clock only on evidence. */
export class StationClock {
  readonly #system: SystemTime;
  #aheadMs: number;
  #wokeMs = 0;
  #bootedMs = 0;
  #jumpedAtMs: number;
  #slept = false;
  #sure: boolean;
  #leapt = false;
  #unbrokenSinceMs: number;

  constructor(system: SystemTime, lastRanMs: number) {
    this.#system = system;
    this.#anchor();
    this.#aheadMs = Math.max(0, lastRanMs + 1 - system.wallMs());
    this.#jumpedAtMs = system.awakeMs();
    this.#sure = this.#aheadMs < JUMP_MS && (system.synchronised() ?? system.sinceBootMs() > SETTLED_MS);
    this.#unbrokenSinceMs = this.now();
  }

  readonly now: Clock = () => {
    const wallMs = this.#system.wallMs();
    if (Math.abs(wallMs - this.#system.awakeMs() - this.#wokeMs) > JUMP_MS) this.#absorbJump();
    return wallMs + this.#aheadMs;
  };

  get sure(): boolean {
    return this.#sure;
  }

  /** After a leap of days that nothing vouched for, the time must not become the earliest for the next start. */
  get worthKeeping(): boolean {
    return !this.#leapt;
  }

  #anchor(): void {
    this.#wokeMs = this.#system.wallMs() - this.#system.awakeMs();
    this.#bootedMs = this.#system.wallMs() - this.#system.sinceBootMs();
  }

  #absorbJump(): void {
    const bootedMs = this.#bootedMs;
    this.#anchor();
    const jumpMs = Math.round(this.#bootedMs - bootedMs);
    if (Math.abs(jumpMs) < JUMP_MS / 2) {
      this.#slept = true;
    } else {
      this.#aheadMs -= jumpMs;
      this.#jumpedAtMs = this.#system.awakeMs();
    }
  }

  /** To be called every few seconds. Returns the step, if the station's time has just taken one. */
  review(): Step | undefined {
    this.now();
    if (this.#slept) {
      this.#slept = false;
      return { byMs: 0 };
    }
    const byMs = -this.#aheadMs;
    if (Math.abs(byMs) < JUMP_MS) {
      this.#sure ||= this.#system.synchronised() ?? this.#system.sinceBootMs() > SETTLED_MS;
      return undefined;
    }
    const synchronised = this.#system.synchronised();
    return this.#believes(byMs, synchronised) ? this.#step(byMs, synchronised) : undefined;
  }

  #believes(byMs: number, synchronised: boolean | undefined): boolean {
    if (!this.#sure && (byMs > 0 || synchronised)) return true;
    if (this.#system.awakeMs() - this.#jumpedAtMs < SETTLED_MS) return false;
    return byMs > 0 || this.#leapt || (synchronised ?? byMs > -DAY_MS);
  }

  #step(byMs: number, synchronised: boolean | undefined): Step {
    this.#aheadMs = 0;
    // When a clock that was right goes forward, the past stays where it is, and the time between becomes a gap.
    const wrongSinceMs = this.#sure && byMs > 0 ? undefined : this.#unbrokenSinceMs;
    this.#unbrokenSinceMs = wrongSinceMs === undefined ? this.now() : wrongSinceMs + byMs;
    this.#leapt = byMs > DAY_MS && (this.#sure || !synchronised);
    this.#sure ||= synchronised === true;
    return { byMs, wrongSinceMs };
  }
}

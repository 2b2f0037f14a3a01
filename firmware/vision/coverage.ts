// Only time that was analysed well enough to catch a person counts as watched.
import type { Observation } from '../protocol/observations.ts';
import { type Freeze, isFeatureless } from './motion/blindness.ts';
import type { Seen } from './scene.ts';

/** Someone could pass unseen between two looks that are further apart than this. */
const MOST_BETWEEN_LOOKS_MS = 3000;
/** What a look with no other near it stands for. */
const ONE_LOOK_MS = 1000;
const REPORT_EVERY_MS = 1000;
/** A hand that passes the lens, or a camera that sends one picture twice, is no fault until it has lasted this long. */
const LASTING_MS = { covered: 3000, frozen: 8000 };

const REASONS = {
  covered: 'The picture shows nothing. Check that the lens is not covered, and that there is light.',
  frozen: 'The picture has frozen. Restart the camera.',
  undecodable: 'The camera sends video that cannot be decoded. Set it to H.264, or restart it.',
};
type Cause = keyof typeof REASONS;

/** Reports one camera's coverage, and its health as far as the picture tells. */
export class Coverage {
  readonly #camera: string;
  readonly #observe: (observation: Observation) => void;
  readonly #freeze: Freeze;
  #span: { fromMs: number; toMs: number; reportedMs: number } | undefined;
  #blindSinceMs: number | undefined;
  #health: 'starting' | 'watching' | { reason: string } = 'starting';

  constructor(camera: string, freeze: Freeze, observe: (observation: Observation) => void) {
    this.#camera = camera;
    this.#freeze = freeze;
    this.#observe = observe;
  }

  get blind(): boolean {
    return typeof this.#health === 'object';
  }

  /** Whether this frame is useless for watching, and has been for long enough to say so. */
  blindness({ motion, occupied }: Seen, holding: boolean): { cause: Cause; lasting: boolean } | undefined {
    const { atMs } = motion.thumbnail;
    const frozen = !holding && this.#freeze.isRepeat(motion.thumbnail);
    const covered = !occupied && motion.moving.length === 0 && isFeatureless(motion.thumbnail);
    if (!frozen && !covered) {
      this.#blindSinceMs = undefined;
      return undefined;
    }
    if (covered) this.#endSpan();
    this.#blindSinceMs ??= atMs;
    const cause = covered ? 'covered' : 'frozen';
    return { cause, lasting: this.blind || atMs - this.#blindSinceMs >= LASTING_MS[cause] };
  }

  /** A frame has been analysed. `vouchedSinceMs` is set if something else kept watch up to it. */
  looked(atMs: number, vouchedSinceMs: number): void {
    const toMs = this.#span?.toMs ?? -Infinity;
    const apart = atMs - toMs > MOST_BETWEEN_LOOKS_MS && vouchedSinceMs > toMs;
    if (this.#health !== 'watching') {
      this.#health = 'watching';
      this.#observe({ type: 'health', camera: this.#camera, health: { state: 'watching', sinceMs: atMs } });
    }
    if (!apart) {
      this.extend(atMs);
      return;
    }
    const fromMs = this.#span ? atMs - ONE_LOOK_MS : atMs;
    this.#endSpan();
    this.#span = { fromMs, toMs: atMs, reportedMs: -Infinity };
    this.report();
  }

  extend(toMs: number): void {
    if (!this.#span || toMs <= this.#span.toMs || this.#blindSinceMs !== undefined) return;
    this.#span.toMs = toMs;
    if (toMs - this.#span.reportedMs >= REPORT_EVERY_MS) this.report();
  }

  report(): void {
    const span = this.#span;
    if (!span || span.toMs === span.reportedMs) return;
    span.reportedMs = span.toMs;
    // A span of no length would be no span, and a single still would count for nothing.
    const toMs = Math.max(span.toMs, span.fromMs + 1);
    this.#observe({ type: 'coverage', camera: this.#camera, fromMs: span.fromMs, toMs });
  }

  goBlind(cause: Cause | Error, atMs: number): void {
    this.#endSpan();
    const reason = cause instanceof Error ? cause.message : REASONS[cause];
    if (typeof this.#health === 'object' && this.#health.reason === reason) return;
    this.#health = { reason };
    const health = { state: 'down', sinceMs: this.#blindSinceMs ?? atMs, reason } as const;
    this.#observe({ type: 'health', camera: this.#camera, health });
  }

  #endSpan(): void {
    this.report();
    this.#span = undefined;
  }
}

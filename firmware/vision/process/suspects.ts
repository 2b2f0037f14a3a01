const AGAIN_WITHIN_MS = 120_000;
const TRIAL_EVERY_MS = 5000;
/** A crash this soon after a camera was let in is put down to it. */
const BLAME_WITHIN_MS = 15_000;
const REST_MS = { first: 60_000, longest: 1_800_000 };

/**
 * Keeps a camera whose video crashes the decoder from taking the others with it, again and again. After a second crash
 * the cameras are let in one by one, and the one that brings a third is left out for a while.
 */
export class Suspects {
  readonly #admitMs = new Map<string, number>();
  readonly #restMs = new Map<string, number>();
  #crashedMs = -Infinity;

  /** Returns the camera that is blamed, if there is one. */
  crashed(cameras: readonly string[], nowMs: number): string | undefined {
    const admitted = cameras.filter((camera) => this.waitMs(camera, nowMs) === 0);
    const again = nowMs - this.#crashedMs < AGAIN_WITHIN_MS;
    this.#crashedMs = nowMs;
    if (cameras.length < 2) return undefined;
    const sinceMs = (camera: string): number => nowMs - (this.#admitMs.get(camera) ?? -Infinity);
    const [latest] = admitted.toSorted((a, b) => sinceMs(a) - sinceMs(b));
    if (latest === undefined || sinceMs(latest) > BLAME_WITHIN_MS) {
      if (again)
        for (const [turn, camera] of admitted.entries()) this.#admitMs.set(camera, nowMs + turn * TRIAL_EVERY_MS);
      return undefined;
    }
    const restMs = Math.min(REST_MS.longest, 2 * (this.#restMs.get(latest) ?? REST_MS.first / 2));
    this.#restMs.set(latest, restMs);
    for (const camera of admitted) this.#admitMs.delete(camera);
    this.#admitMs.set(latest, nowMs + restMs);
    return latest;
  }

  waitMs(camera: string, nowMs: number): number {
    return Math.max(0, (this.#admitMs.get(camera) ?? 0) - nowMs);
  }
}

/** B-frames put a picture at most this far before, or after, those around it. */
const REORDER_MS = 1000;
const REVIEW_EVERY_MS = 5000;
/** Less than the time between two frames, so that slowing down never changes their order. */
const MOST_SLOWED_MS = 5;

/**
 * Gives packets the hub's time. A stream's own times supply the spacing, and arrivals the anchor, so that neither a
 * burst after a stall nor a camera's clock that drifts or jumps can move a picture far from when it was taken.
 */
export class ArrivalClock {
  #offsetMs: number | undefined;
  #newestMs = -Infinity;
  #leastLagMs = Infinity;
  #reviewFromMs: number | undefined;
  #aheadMs = 0;

  stamp({ ptsMs, keyframe }: { ptsMs?: number; keyframe: boolean }, nowMs: number): number {
    const streamMs = ptsMs ?? nowMs;
    const slowedMs = Math.min(MOST_SLOWED_MS, this.#aheadMs);
    this.#aheadMs -= slowedMs;
    let atMs = this.#offsetMs === undefined ? nowMs : streamMs + this.#offsetMs - slowedMs;
    const steppedBack = atMs === this.#newestMs || atMs < this.#newestMs - (keyframe ? 0 : REORDER_MS);
    if (steppedBack || atMs > nowMs + REORDER_MS) atMs = Math.max(nowMs, this.#newestMs + 1);
    this.#offsetMs = atMs - streamMs + this.#correction(nowMs - atMs, nowMs);
    this.#newestMs = Math.max(this.#newestMs, atMs);
    return Math.round(atMs);
  }

  /** The packet that came quickest shows how far the anchor is off. */
  #correction(lagMs: number, nowMs: number): number {
    this.#leastLagMs = Math.min(this.#leastLagMs, lagMs);
    this.#reviewFromMs ??= nowMs;
    if (nowMs - this.#reviewFromMs < REVIEW_EVERY_MS) return 0;
    const offMs = this.#leastLagMs;
    this.#leastLagMs = Infinity;
    this.#reviewFromMs = undefined;
    this.#aheadMs = Math.max(0, Math.min(-offMs, -lagMs));
    return offMs > REORDER_MS / 4 ? offMs : 0;
  }
}

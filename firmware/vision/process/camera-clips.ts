import { type Clip, ClipRecorder } from '../../media/clip-recorder.ts';
import { GopRing } from '../../media/ring.ts';
import { stayConnected } from '../../media/sources/reconnect.ts';
import type { SourceOptions } from '../../media/sources/source.ts';
import type { Observation } from '../../protocol/observations.ts';
import { UNSURE_LABEL } from '../../protocol/requests-teaching.ts';

const WITHOUT_CLIPS = ['scene', UNSURE_LABEL];
/** A main stream that has been silent for longer is passed over, and the clip comes from the analysed one. */
const FRESH_MS = 2000;

/** Decides which of a camera's moments get a clip, and from which stream. */
export class CameraClips {
  readonly #onClip: (clip: Clip) => void;
  readonly #begun = new Set<string>();
  #main: { ring: GopRing; clips: ClipRecorder } | undefined;

  constructor(onClip: (clip: Clip) => void) {
    this.#onClip = onClip;
  }

  /** Keeps the last seconds of a camera's main stream, which is never decoded for analysis, until `signal` aborts. */
  async followMainStream(source: string, options: SourceOptions): Promise<void> {
    const lost = (): void => {
      this.#main?.clips.flush();
      this.#main = undefined;
    };
    await stayConnected(source, options, {
      packet: (packet) => {
        if (!this.#main) {
          const ring = new GopRing();
          this.#main = { ring, clips: new ClipRecorder(ring, this.#onClip) };
        }
        this.#main.ring.push(packet);
        this.#main.clips.add(packet);
      },
      lost,
    });
    lost();
  }

  observe(observation: Observation, analysed: ClipRecorder, nowMs: number): void {
    const main = this.#main;
    const begin = (moment: string, atMs: number): void => {
      const usable = main && nowMs - (main.ring.newest?.atMs ?? 0) < FRESH_MS && main.ring.oldestMs <= atMs;
      (usable ? main.clips : analysed).begin(moment, atMs);
    };
    // Someone may have been in view for an hour when they fall. The fall is what their clip should show.
    if (observation.type === 'fall' && observation.moment) begin(observation.moment, observation.atMs);
    if (observation.type !== 'moment' || WITHOUT_CLIPS.includes(observation.moment.label)) return;
    const { id, fromMs, toMs, state } = observation.moment;
    if (!this.#begun.has(id)) begin(id, fromMs);
    this.#begun.add(id);
    if (state === 'open') return;
    this.#begun.delete(id);
    for (const clips of [main?.clips, analysed]) clips?.end(id, toMs);
  }
}

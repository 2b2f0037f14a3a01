// What a rule (falls, taught things) is shown, and what it may do. Every time is the footage's own, never the wall clock's.
import type { Frame } from '../media/frame.ts';
import type { WatchedCamera } from '../protocol/camera-setup.ts';
import type { Box } from '../protocol/fields.ts';
import type { DetectedLabel } from '../protocol/history.ts';
import type { Observation } from '../protocol/observations.ts';

/** One time that the detector found a subject. */
export interface Sighting {
  atMs: number;
  box: Box;
  score: number;
}

/** One subject, followed from frame to frame. */
export interface Track {
  /** Serves as the `moment` of a fall: the watcher puts the moment's own id in its place. */
  readonly id: string;
  readonly label: DetectedLabel;
  /** Only a confirmed track has a moment. */
  readonly confirmed: boolean;
  /** Where it is believed to be now. */
  readonly box: Box;
  /** The latest few, oldest first. There is always one. */
  readonly sightings: readonly Sighting[];
  /** How many times in a row the detector has looked for it in vain. */
  readonly misses: number;
  readonly name?: string;
}

/** One analysed frame: about five a second while something moves, and otherwise only keyframes. */
export interface Look {
  frame: Frame;
  tracks: readonly Track[];
  /** What moved since the look before. */
  moving: readonly Box[];
  /** The hub is overloaded, so whatever can wait should. */
  hurried: boolean;
  /** Decodes the last few seconds again, up to this frame, at about one frame in `everyMs`. */
  rewind(fromMs: number, everyMs: number): AsyncIterable<Frame>;
  /** Keeps looks coming five times a second until then, even if nothing moves. */
  stayAwake(untilMs: number): void;
  /** The subject is still here, in this box, whatever the detector says. Confirms it, and holds for a few seconds. */
  keep(track: Track, box: Box): void;
  name(track: Track, name: string): void;
  emit(observation: Observation): void;
}

export interface Rule {
  /** The camera's next frame waits for this. A frame is freed once the next is asked for, so a rule may not keep one. */
  see(look: Look): Promise<void> | void;
  /** The camera went blind, or its file ended. */
  close?(atMs: number, emit: (observation: Observation) => void): void;
}

/** Makes one camera's instance of a rule, each time that its watching starts. */
export type RuleMaker = (camera: WatchedCamera) => Rule;

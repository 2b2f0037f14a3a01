import type { CameraHealth } from './camera-setup.ts';
import type { Box } from './fields.ts';
import type { DetectedLabel, Moment } from './history.ts';

/** What vision tells the hub, live and in `replay` alike. */
export type Observation =
  /** Sent when a moment begins, changes and ends. While it is open it lasts as long as its camera's coverage. */
  | { type: 'moment'; moment: Omit<Moment, 'hasPicture' | 'hasClip' | 'description'> }
  /** This time has been analysed. Repeated every second or two with the same `fromMs` and a later `toMs`. */
  | { type: 'coverage'; camera: string; fromMs: number; toMs: number }
  /** Any state but `watching` ends the camera's coverage, and its open moments are lost from sight. */
  | { type: 'health'; camera: string; health: CameraHealth }
  /** A later picture replaces an earlier one, until one has been given out. */
  | { type: 'picture'; moment: string; jpeg: Uint8Array }
  /** The file is complete, inside the data folder's `incoming`; the hub moves it. */
  | { type: 'clip'; moment: string; path: string }
  /** Something keeps looking a little like a person or a pet, and never moves. The owner can tell. */
  | { type: 'unsure'; camera: string; atMs: number; label: DetectedLabel; box: Box; jpeg: Uint8Array }
  | { type: 'fall' | 'got_up' | 'waiting_at_door'; camera: string; atMs: number; moment?: string };

/** What a camera that pushes (a node, or other MQTT firmware) gives the hub for vision. */
export type Pushed =
  /** `atMs` is set for a still that a node held while the hub was away. It is history, never live. */
  | { type: 'still'; image: Uint8Array; atMs?: number }
  /** One H.264 access unit in Annex B form. `ptsMs` is by the camera's own clock, which may begin anywhere. */
  | { type: 'h264'; data: Uint8Array; keyframe: boolean; ptsMs?: number }
  | { type: 'motion'; on: boolean }
  | { type: 'presence'; state: 'online' | 'offline' | 'asleep' };

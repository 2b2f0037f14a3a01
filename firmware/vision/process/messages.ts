// What the hub and its vision process say to each other.
import type { ErrorCode } from '../../protocol/errors.ts';
import type { Observation } from '../../protocol/observations.ts';
import type { EngineName } from '../models/inference.ts';

/** The vision process reports at least this often, and the hub takes a longer silence for a hang. */
export const BEAT_MS = 2000;

/** The process's one argument, as JSON. Cameras come by message, so that no list of processes shows a password. */
export interface Setup {
  incomingFolder: string;
  engine?: EngineName;
  /** Added to the machine's monotonic time, it gives the hub's. */
  clockOffsetMs: number;
}

/** A row of the jobs' table. */
export interface Call {
  id: number;
  name: string;
  input: unknown;
}

export type Report =
  | { type: 'observations'; observations: Observation[] }
  | { type: 'result'; id: number; result: unknown }
  | { type: 'failure'; id: number; code: ErrorCode; message: string };

export const monotonicMs = (): number => Number(process.hrtime.bigint() / 1000n) / 1000;

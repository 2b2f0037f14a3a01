// Where each threshold could lie, by the body and gravity alone. Thresholds of one kind share one range.
import type { Thresholds } from '../../firmware/vision/falls/thresholds.ts';

/** From a drift to free fall, in which the shoulders reach the floor in half a second. */
const SPEED = [0.1, 1.6];
/** From the middle of a free fall to the time by which a descent has settled. */
const DURATION_MS = [250, 2600];
/** Up to their standing heights. */
const [SHOULDERS, HIPS, KNEES] = [
  [0, 0.8],
  [0, 0.5],
  [0, 0.27],
];
const UPRIGHT_TO_LEVEL = [0, 90];

export const RANGES: Record<keyof Thresholds, number[]> = {
  lyingSpeed: SPEED,
  sprawledSpeed: SPEED,
  reclinedSpeed: SPEED,
  controlledSpeed: SPEED,
  freeSpeed: SPEED,
  freeHipSpeed: SPEED,
  foldedDropMs: DURATION_MS,
  sprawledDropMs: DURATION_MS,
  leastDrop: [0.1, 0.8],
  leastSeenDrop: SHOULDERS,
  leastRise: SHOULDERS,
  startDegrees: UPRIGHT_TO_LEVEL,
  rollDegrees: [90, 180],
  lyingShoulders: SHOULDERS,
  standingShoulders: SHOULDERS,
  lowHips: HIPS,
  onLegsHips: HIPS,
  squat: KNEES,
  seatedHipDrop: HIPS,
  balanced: HIPS,
  slantedDegrees: UPRIGHT_TO_LEVEL,
  toppledDegrees: UPRIGHT_TO_LEVEL,
  flatDegrees: UPRIGHT_TO_LEVEL,
  straightShare: [0.5, 1],
  stretchedTorsos: [0, 2],
  foreshortenedShare: [0, 1],
};

/** Their meanings put these in rising order. */
export const ORDERS: (keyof Thresholds)[][] = [
  ['lyingSpeed', 'sprawledSpeed', 'controlledSpeed', 'freeSpeed'],
  ['lyingSpeed', 'reclinedSpeed', 'controlledSpeed'],
  ['foldedDropMs', 'sprawledDropMs'],
  ['lyingShoulders', 'standingShoulders'],
  ['lowHips', 'onLegsHips'],
  ['slantedDegrees', 'toppledDegrees', 'flatDegrees'],
];

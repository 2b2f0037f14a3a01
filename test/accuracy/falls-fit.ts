// Fits the thresholds to recorded clips. It never reads the shipped values.
import { median } from '../../firmware/vision/falls/body.ts';
import { isRight } from './falls-clips.ts';
import { alertsIn } from './falls-evidence.ts';
import { ORDERS, RANGES } from './falls-ranges.ts';

const WALKS = 8;
const STEPS = 6000;
/** In wrong clips. At the last, a step that gets one more wrong is taken about once in 150 times. */
const TEMPERATURE = { first: 3, last: 0.2 };
const NAMES = Object.keys(RANGES);

export const isOrdered = (thresholds) =>
  ORDERS.every((names) => names.slice(1).every((name, at) => thresholds[names[at]] < thresholds[name]));

export const resultsOf = (clips, thresholds) =>
  clips.map((clip) => ({ ...clip, alertsMs: alertsIn(clip.cases, thresholds) }));

/** Wrong clips, weighted so that the falls and the others count the same in all. */
export function errorsOf(clips, thresholds) {
  const falls = clips.filter(({ labels }) => labels.fall).length;
  return clips
    .filter(({ labels, cases }) => !isRight({ labels, alertsMs: alertsIn(cases, thresholds) }))
    .reduce((sum, { labels }) => sum + clips.length / 2 / (labels.fall ? falls : clips.length - falls), 0);
}

/**
 * Simulated annealing from random starts. Each walk cools for half its steps, and then wanders in the region that
 * works best. Each threshold is the median of where the walks wandered.
 */
export function fit(clips, random) {
  const wandered = Array.from({ length: WALKS }, () => walk(clips, random).slice(STEPS / 2)).flat();
  return Object.fromEntries(NAMES.map((name) => [name, median(wandered.map((thresholds) => thresholds[name]))]));
}

function walk(clips, random) {
  const draw = (name) => [name, random(...RANGES[name])];
  const ordered = (make) => {
    for (let made = make(); ; made = make()) if (isOrdered(made)) return made;
  };
  let thresholds = ordered(() => Object.fromEntries(NAMES.map(draw)));
  let errors = errorsOf(clips, thresholds);
  return Array.from({ length: STEPS }, (_, step) => {
    const { first, last } = TEMPERATURE;
    const temperature = first * (last / first) ** Math.min(1, (2 * step) / STEPS);
    const tried = { ...thresholds, ...Object.fromEntries([draw(NAMES[step % NAMES.length])]) };
    const triedErrors = isOrdered(tried) ? errorsOf(clips, tried) : Infinity;
    if (random(0, 1) < Math.exp((errors - triedErrors) / temperature)) [thresholds, errors] = [tried, triedErrors];
    return thresholds;
  });
}

// Fits the thresholds of a fall on all sources but one, and watches the one left out with them, for each source.
// node test/accuracy/falls-refit.ts FOOTAGE EVIDENCE [SEED], where FOOTAGE holds the clips of docs/accuracy.md.
// EVIDENCE is a file that the first run records. Delete it after changing how people are tracked or followed.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { THRESHOLDS } from '../../firmware/vision/falls/thresholds.ts';
import { judgeBy } from '../../firmware/vision/falls/verdict.ts';
import { clipsIn, describe, inference, printErrors, watch } from './falls-clips.ts';
import { recordCases } from './falls-evidence.ts';
import { errorsOf, fit, isOrdered, resultsOf } from './falls-fit.ts';
import { RANGES } from './falls-ranges.ts';
import { seeded } from './seeded.ts';

const [footage, evidence, seed = 1] = process.argv.slice(2);
if (!existsSync(evidence)) {
  const cases = {};
  for (const clip of clipsIn(footage)) cases[clip.file] = await recordCases(clip);
  writeFileSync(evidence, serialize(cases));
}
const recorded = deserialize(readFileSync(evidence));
const clips = clipsIn(footage).map((clip) => ({ ...clip, cases: recorded[clip.file] }));

const fits = {};
const watched = [];
for (const [source, leftOut] of Map.groupBy(clips, ({ source }) => source)) {
  const others = clips.filter((clip) => clip.source !== source);
  const thresholds = fit(others, seeded(Number(seed)));
  fits[source] = thresholds;
  const results = [];
  for (const clip of leftOut) results.push({ ...clip, ...(await watch(clip, { judge: judgeBy(thresholds) })) });
  watched.push(...results);
  console.log(`${source}, left out: ${describe(results)}`);
  console.log(`  by the evidence alone: ${describe(resultsOf(leftOut, thresholds))}`);
  console.log(`  the others, fitted on: ${describe(resultsOf(others, thresholds))}`);
}
await inference.close();
printErrors(watched);
console.log(`all, each left out: ${describe(watched)}`);
console.log(`shipped, by the evidence alone: ${describe(resultsOf(clips, THRESHOLDS))}`);

/** How far one shipped threshold can move, by hundredths of its range, before the clips fare worse. */
function slack(name, direction) {
  const [[least, most], errors] = [RANGES[name], errorsOf(clips, THRESHOLDS)];
  const step = (direction * (most - least)) / 100;
  const holdsAt = (value) => {
    const moved = { ...THRESHOLDS, [name]: value };
    return value >= least && value <= most && isOrdered(moved) && errorsOf(clips, moved) <= errors;
  };
  let value = THRESHOLDS[name];
  while (holdsAt(value + step)) value += step;
  return value;
}

const row = (name) => [
  ['shipped', THRESHOLDS[name]],
  ['holds from', slack(name, -1)],
  ['to', slack(name, 1)],
  ...Object.entries(fits).map(([source, thresholds]) => [`without ${source}`, thresholds[name]]),
];
const rounded = (cells) => Object.fromEntries(cells.map(([column, value]) => [column, Number(value.toPrecision(3))]));
console.table(Object.fromEntries(Object.keys(RANGES).map((name) => [name, rounded(row(name))])));

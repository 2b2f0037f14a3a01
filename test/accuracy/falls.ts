// Falls found and false alarms for each source, and how long the alerts took.
// node test/accuracy/falls.ts FOOTAGE [VIEW] [PATTERN], where FOOTAGE holds the clips of docs/accuracy.md.
import { median } from '../../firmware/vision/falls/body.ts';
import { clipsIn, describe, inference, printErrors, STILL_SECONDS, watch } from './falls-clips.ts';

const [footage, view = 'plain', pattern = ''] = process.argv.slice(2);
const results = [];
for (const clip of clipsIn(footage).filter(({ file }) => new RegExp(pattern).test(file)))
  results.push({ ...clip, ...(await watch(clip, { view })) });
await inference.close();

printErrors(results);
for (const [source, own] of Map.groupBy(results, ({ source }) => source)) console.log(`${source}: ${describe(own)}`);
const found = results.filter(({ labels, alertsMs }) => labels.fall && alertsMs.length > 0);
const leadSeconds = view === 'rising' ? STILL_SECONDS : 0;
const delays = found.map(({ labels, alertsMs }) => alertsMs[0] / 1000 - labels.fall_end_s - leadSeconds);
console.log(`seconds from rest to alert: median ${median(delays).toFixed(1)}, most ${Math.max(...delays).toFixed(1)}`);
if (view === 'rising') console.log(`seen to get up: ${found.filter(({ gotUp }) => gotUp).length} of ${found.length}`);

// Falls found and false alarms for each source, and how long the alerts took.
// node test/accuracy/falls.ts FOOTAGE [VIEW] [PATTERN], where FOOTAGE holds the clips of docs/accuracy.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording } from '../../firmware/media/recording.ts';
import { CameraSetup } from '../../firmware/protocol/camera-setup.ts';
import { startWatching } from '../../firmware/vision/watching.ts';
import { ffmpegFile } from '../support/video-files.ts';

const STILL_SECONDS = 20;
const VIEWS = {
  plain: undefined,
  mirrored: 'hflip,fps=15',
  night:
    'fps=10,hue=s=0,scale=iw*0.8:-2,pad=iw*1.25:ih*1.25:iw*0.05:ih*0.2:color=gray,' +
    'scale=trunc(iw/2)*2:trunc(ih/2)*2,eq=contrast=0.8:brightness=-0.05,noise=alls=5:allf=t',
  /** The camera is idle before the clip. After it they lie still, and then it plays backwards, as their getting up. */
  rising:
    `fps=15,split[a][b];[a]tpad=start_mode=clone:start_duration=${STILL_SECONDS}:stop_mode=clone:stop_duration=12[down];` +
    '[b]reverse,setpts=2*PTS,fps=15[up];[down][up]concat,noise=c0s=4:c0f=t',
};
const CAMERA = { id: 'room', name: 'Room', ...CameraSetup.parse({ source: 'replay' }) };
const ENCODER = '-an -c:v libx264 -threads 1 -preset ultrafast -crf 24 -g 30 -pix_fmt yuv420p'.split(' ');

const [footage, view = 'plain', pattern = ''] = process.argv.slice(2);
const clips = JSON.parse(readFileSync(join(footage, 'manifest.json'), 'utf8')).filter(
  ({ file, labels }) => 'fall' in labels && new RegExp(pattern).test(file),
);
const watching = startWatching();

async function watch(file) {
  const path = VIEWS[view] ? await ffmpegFile(['-i', file, '-vf', VIEWS[view], ...ENCODER]) : file;
  const recording = await openRecording(path, { startMs: 0 });
  const seen = [];
  const observe = (observation) => seen.push(observation);
  const watcher = watching.watch({ camera: CAMERA, ...recording, recorded: true, observe });
  for await (const packet of recording.packets) await watcher.push(packet);
  await watcher.finish(15_000);
  await recording.close();
  return { fall: seen.find(({ type }) => type === 'fall'), gotUp: seen.some(({ type }) => type === 'got_up') };
}

const results = [];
for (const { file, labels } of clips) {
  const { fall, gotUp } = await watch(join(footage, file));
  const restSeconds = labels.fall_end_s + (view === 'rising' ? STILL_SECONDS : 0);
  const group = `${file.split('/')[1]}, ${labels.fall ? 'falls' : 'others'}`;
  results.push({ group, fall, gotUp, late: fall && labels.fall ? [fall.atMs / 1000 - restSeconds] : [] });
  if (!fall === labels.fall) console.log(`${fall ? 'false alarm' : 'missed'} ${file}`);
  if (view === 'rising' && fall && !gotUp) console.log(`not seen to get up ${file}`);
}
await watching.close();
for (const [group, all] of Map.groupBy(results, ({ group }) => group)) {
  const count = (what) => all.filter((result) => result[what]).length;
  console.log(`${group}: alerts on ${count('fall')} of ${all.length}, ${count('gotUp')} seen to get up`);
}
const delays = results.flatMap(({ late }) => late).sort((a, b) => a - b);
console.log(
  `seconds from rest to alert: median ${delays[delays.length >> 1]?.toFixed(1)}, most ${delays.at(-1)?.toFixed(1)}`,
);

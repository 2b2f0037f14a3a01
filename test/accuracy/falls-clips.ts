// The labelled clips of falls, and one of them shown to a camera's own watcher.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording } from '../../firmware/media/recording.ts';
import { CameraSetup } from '../../firmware/protocol/camera-setup.ts';
import { FallRule } from '../../firmware/vision/falls/rule.ts';
import { startInference } from '../../firmware/vision/models/start-inference.ts';
import { Scheduler } from '../../firmware/vision/scheduler.ts';
import { Watcher } from '../../firmware/vision/watcher.ts';
import { ffmpegFile } from '../support/video-files.ts';

export const STILL_SECONDS = 20;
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
/** Labels of a fall's start can be this late. */
const EARLY_SECONDS = 2;

export const inference = startInference();

export function clipsIn(footage) {
  return JSON.parse(readFileSync(join(footage, 'manifest.json'), 'utf8'))
    .filter(({ labels }) => 'fall' in labels)
    .map(({ file, labels }) => ({ file, labels, path: join(footage, file), source: file.split('/')[1] }));
}

/** The times of its alerts, and whether anyone got up. Without a `judge`, the shipped thresholds decide. */
export async function watch(clip, { view = 'plain', judge } = {}) {
  if (!(view in VIEWS)) throw new Error(`"${view}" is not a view. Choose from ${Object.keys(VIEWS).join(', ')}.`);
  const path = VIEWS[view] ? await ffmpegFile(['-i', clip.path, '-vf', VIEWS[view], ...ENCODER]) : clip.path;
  const { footage, packets, close } = await openRecording(path, { startMs: 0 });
  const seen = [];
  const watcher = new Watcher({
    camera: CAMERA,
    footage,
    scheduler: new Scheduler(inference),
    rules: [({ id }) => new FallRule(id, inference, judge)],
    observe: (observation) => seen.push(observation),
  });
  for await (const packet of packets) await watcher.push(packet);
  await watcher.finish(15_000);
  await close();
  if (watcher.failure) throw watcher.failure;
  const alertsMs = seen.filter(({ type }) => type === 'fall').map(({ atMs }) => atMs);
  return { alertsMs, gotUp: seen.some(({ type }) => type === 'got_up') };
}

/** An alert from before the fall began does not find it. */
export function isRight({ labels, alertsMs }) {
  if (!labels.fall) return alertsMs.length === 0;
  return alertsMs.some((atMs) => atMs / 1000 >= labels.fall_start_s - EARLY_SECONDS);
}

export function describe(results) {
  const [found, quiet] = [true, false].map((fall) => {
    const group = results.filter(({ labels }) => labels.fall === fall);
    return `${group.filter(isRight).length} of ${group.length}`;
  });
  return `${found} falls found, ${quiet} others with no alert`;
}

export function printErrors(results) {
  for (const { file, labels } of results.filter((result) => !isRight(result)))
    console.log(`${labels.fall ? 'missed' : 'false alarm'} ${file}`);
}

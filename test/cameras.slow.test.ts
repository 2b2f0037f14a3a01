import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { ensureDemoFootage } from '../build/demo-footage.ts';
import { cameraAt, startLiveVision } from './support/live-vision.ts';
import { startRtspCamera } from './support/rtsp-camera.ts';
import { CORNER_FILTERS, ffmpegFile, GRAIN, makeVideo } from './support/video-files.ts';

const RATES = {
  variable: '-crf 27',
  constant: '-b:v 1M -minrate 1M -maxrate 1M -bufsize 500k -x264-params nal-hrd=cbr',
};

/** A minute with a keyframe every ten seconds. From 33 to 35 s a man hurries in and out again. */
async function briefWalk(rate: string) {
  const quiet = `${CORNER_FILTERS.quiet};[quiet]fps=15,loop=9:90,trim=end_frame=870,setpts=N/15/TB,split[q][r]`;
  const parts = `[q]trim=0:33[before];[r]trim=33,setpts=PTS-STARTPTS[after];[visit]setpts=PTS/3,fps=15[walk]`;
  const filters = `${quiet};${CORNER_FILTERS.visit};${parts};[before][walk][after]concat=3,scale=1280:720,${GRAIN}`;
  const encoder = `-r 15 -c:v libx264 -preset veryfast -bf 0 -g 150 -sc_threshold 0 ${rate}`.split(' ');
  return await ffmpegFile(['-i', await ensureDemoFootage(), '-filter_complex', filters, ...encoder]);
}

async function start(streams) {
  const [live, server] = [startLiveVision(), await startRtspCamera(streams)];
  onTestFinished(async () => void (await Promise.all([live.vision.close(), server.stop()])));
  return { ...live, server };
}

test('a two-second walk between keyframes ten seconds apart is caught at a variable and at a constant rate', async () => {
  const streams = {
    variable: { file: await briefWalk(RATES.variable) },
    constant: { file: await briefWalk(RATES.constant) },
  };
  const { vision, server, all, untilFirst } = await start(streams);
  vision.watch(Object.keys(streams).map((name) => cameraAt(name, server.url(name))));
  for (const name of Object.keys(streams)) {
    const { moment } = await untilFirst('moment', name);
    expect(moment.label).toBe('person');
    expect((moment.fromMs - all('coverage', name)[0].fromMs) / 10_000).toBeCloseTo(3.4, 0);
  }
}, 300_000);

test('the sub-stream is analysed, and the clip comes from the main stream with its pre-roll', async () => {
  const small = await briefWalk(RATES.variable);
  const { vision, server, untilFirst } = await start({
    small: { file: small },
    main: { file: await makeVideo({ width: 768, times: 20 }) },
  });
  vision.watch([cameraAt('Path', server.url('main'), { subSource: server.url('small') })]);
  const { path } = await untilFirst('clip', 'Path');
  const { stdout } = await execa('ffprobe', ['-show_entries', 'stream=width,duration', '-of', 'csv=p=0', path]);
  const [width, seconds] = stdout.split(',').map(Number);
  expect(width).toBe(768);
  expect(seconds).toBeGreaterThan(5);
}, 300_000);

test('500 reconnects leave memory, descriptors and threads flat', async () => {
  const { vision, server, until, all } = await start({ a: { file: await makeVideo({ width: 256, times: 10 }) } });
  const names = ['One', 'Two', 'Three', 'Four', 'Five'];
  const usage = [];
  for (let round = 1; round <= 100; round++) {
    const watched = (name) => all('health', name).filter(({ health }) => health.state === 'watching').length;
    const transport = round % 2 ? 'udp' : 'tcp';
    vision.watch([
      ...names.map((name) => cameraAt(name, server.url('a'), { transport })),
      cameraAt('Lost', server.url(`${round}`)),
    ]);
    await until(() => expect(Math.min(...names.map(watched))).toBeGreaterThanOrEqual(round));
    if (round % 10 > 0) continue;
    const count = (name) => readdirSync(`/proc/${vision.pid}/${name}`).length;
    const megabytes = Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${vision.pid}/status`, 'utf8'))[1]) / 1000;
    usage.push({ pid: vision.pid, descriptors: count('fd'), threads: count('task'), megabytes });
  }
  const least = (part, name) => Math.min(...part.map((used) => used[name]));
  const growth = (name) => least(usage.slice(-3), name) - least(usage.slice(1, 4), name);
  expect(usage.at(-1).pid).toBe(usage[0].pid);
  expect(growth('descriptors')).toBeLessThan(15);
  expect(growth('threads')).toBeLessThan(15);
  expect(growth('megabytes')).toBeLessThan(25);
}, 900_000);

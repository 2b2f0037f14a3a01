// How long the command line takes to start, against bare Node in the same run.
import { join } from 'node:path';
import { execa } from 'execa';
import { median } from '../support/median.ts';
import { scratchFolder } from '../support/scratch.ts';
import { makeVideo } from '../support/video-files.ts';
import { startWatchful } from '../support/watchful.ts';

const LAUNCHER = join(import.meta.dirname, '../../build/launch.js');

async function timeUp(data, args) {
  const startMs = performance.now();
  const up = await startWatchful(['up', '--data', data, '--port', '0', ...args]);
  const tookMs = performance.now() - startMs;
  await up.stop();
  return tookMs / 1000;
}

export async function run(report) {
  const [bare, help] = [[], []];
  for (let round = 0; round < 31; round++) {
    bare.push((await execa(process.execPath, ['-e', ''])).durationMs);
    help.push((await execa(process.execPath, [LAUNCHER, '--help'])).durationMs);
  }
  report.figure('bare Node', median(bare), 'ms');
  report.target('watchful --help, against bare Node', median(help) / median(bare), { atMost: 2 });

  const [data, camera] = [scratchFolder(), ['--camera', `Porch=${await makeVideo()}`]];
  report.target('up to ready, a new station', await timeUp(data, camera), { atMost: 3, unit: 's' });
  report.target('up to ready, again', await timeUp(data, camera), { atMost: 3, unit: 's' });
}

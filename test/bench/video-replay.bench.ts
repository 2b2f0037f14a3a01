// `replay` on a household's minute, and on ten, against ffmpeg's decoding of the same file.
import { execa } from 'execa';
import { scratchFolder } from '../support/scratch.ts';
import { command } from './command-cost.ts';
import { footage, type Scene } from './video/footage.ts';

const MINUTE: Scene[] = ['quiet', 'visit', ...Array(8).fill('quiet')];

export async function run(report) {
  const [short, long] = [await footage(MINUTE), await footage(Array(10).fill(MINUTE).flat())];
  const replay = (file: string) => command(['replay', file, '--camera', 'Path', '--data', scratchFolder()]);
  const [one, ten] = [await replay(short), await replay(long)];
  const { durationMs } = await execa('ffmpeg', ['-v', 'error', '-threads', '1', '-i', short, '-f', 'null', '-']);
  report.figure('faster than real time', 600 / ten.seconds, '×');
  report.figure('faster than ffmpeg decodes it on one core', durationMs / 100 / ten.seconds, '×');
  report.target('time for ten times the footage', ten.seconds / one.seconds, { atMost: 11 });
  report.figure('memory at its highest', ten.megabytes, 'MB');
  report.target('memory for ten times the footage', ten.megabytes / one.megabytes, { atMost: 1.25 });
}

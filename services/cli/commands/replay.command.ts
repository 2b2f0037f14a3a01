import { type Command, InvalidArgumentError, Option } from 'commander';
import { ENGINE_NAMES } from '../../../firmware/vision/models/inference.ts';
import type { ReplayOptions } from '../replay-files.ts';
import { parseLine } from '../shape-options.ts';

const MOST_HOLD_S = 3600;

function parseHold(typed: string): number {
  const seconds = Number(typed.trim().replace(/\s*s$/i, '') || Number.NaN);
  if (seconds >= 0 && seconds <= MOST_HOLD_S) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds from 0 to ${MOST_HOLD_S}.`);
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'video files, each analysed by itself')
    .requiredOption('--camera <name>', 'the camera that they are from; a new name adds one')
    .option('--door', 'it watches a door into the home')
    .option(
      '--door-line <points>',
      'its two ends, as "0.2,0.8 0.7,0.9"; seen from the first, indoors is on the right',
      parseLine,
    )
    .option('--flip-door', 'swap in and out')
    .option('--at <time>', 'when the first file begins (default: so that the last ends now)')
    .option('--hold <seconds>', 'go on showing each file’s last frame for this long', parseHold)
    .addOption(new Option('--engine <name>', 'what runs the models').choices(ENGINE_NAMES))
    .addHelpText('after', '\nThe files follow each other in time. Their alerts are stored, and sent to nobody.')
    .action(async (files: string[], options: ReplayOptions) => {
      const { replayFiles } = await import('../replay-files.ts');
      await replayFiles(files, options);
    });
}

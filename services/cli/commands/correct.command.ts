import { writeFileSync } from 'node:fs';
import { Argument, type Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { formatTime } from '../../../firmware/protocol/fields.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

export function define(command: Command): void {
  const subcommand = (usage: string, summary: string): Command => command.command(usage).description(summary);

  subcommand('nothing <moment>', 'Remove a false sighting, and ignore that thing from now on').action(
    (moment: string, options: CommonOptions) =>
      withRunningHub(options.data, async (call) => {
        const result = await call('dismissMoment', { moment });
        const later = result.learned ? 'That thing is ignored from now on.' : 'Nothing could be learned from it.';
        print(options, result, `Removed. ${later}`);
      }),
  );

  subcommand('questions', 'List what the station is unsure of').action((options: CommonOptions) =>
    withRunningHub(options.data, async (call) => {
      const { doubts } = await call('listDoubts', {});
      for (const { jpeg: _, ...doubt } of doubts) print(options, doubt, `${doubt.id}  ${doubt.question}`);
      if (doubts.length === 0 && !options.json) console.log('The station has no questions.');
    }),
  );

  subcommand('picture <question> <file>', 'Save the picture that a question is about, as JPEG').action(
    (id: string, file: string, options: CommonOptions) =>
      withRunningHub(options.data, async (call) => {
        const doubt = (await call('listDoubts', {})).doubts.find((open) => open.id === id);
        if (!doubt)
          throw new WatchfulError('not_found', `There is no open question "${id}". List them with "questions".`);
        writeFileSync(file, doubt.jpeg, { flag: 'wx' });
        print(options, { file, box: doubt.box }, `Saved ${file}.`);
      }),
  );

  subcommand('answer <question>', 'Say whether it is really there')
    .addArgument(new Argument('<answer>').choices(['yes', 'no']))
    .action((doubt: string, answer: string, options: CommonOptions) =>
      withRunningHub(options.data, async (call) => {
        print(options, await call('answerDoubt', { doubt, real: answer === 'yes' }), 'Noted.');
      }),
    );

  subcommand('list', 'List the corrections that are in force').action((options: CommonOptions) =>
    withRunningHub(options.data, async (call) => {
      const { corrections } = await call('listCorrections', {});
      for (const made of corrections) {
        print(options, made, `${made.id}  ${formatTime(made.atMs)}  ${made.real ? 'a' : 'not a'} ${made.label}`);
      }
      if (corrections.length === 0 && !options.json) console.log('There are no corrections.');
    }),
  );

  subcommand('undo <correction>', 'Take a correction back').action((correction: string, options: CommonOptions) =>
    withRunningHub(options.data, async (call) => {
      print(options, await call('undoCorrection', { correction }), 'Undone.');
    }),
  );
}

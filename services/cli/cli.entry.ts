import { Command } from 'commander';
import manifest from '#package' with { type: 'json' };
import { describeFailure } from './failure.ts';

/** Each lives in `commands/<name>.command.ts`, and only the one that is used is loaded. */
const COMMANDS: Record<string, string> = {
  up: 'Run a hub and a cloud on this machine',
  hub: 'Run the hub alone',
  cloud: 'Run the cloud alone',
  node: 'Run a camera node',
  ask: 'Ask the cameras',
  camera: 'List, find, add, change and remove cameras',
  nodes: 'List, approve and remove camera nodes and MQTT cameras',
  'home-assistant': 'Send alerts and occupancy to Home Assistant',
  alerts: 'List and acknowledge alerts',
  'language-model': 'Use a vision-language model, or turn it off',
  key: 'Make and manage agent keys',
  terminal: 'Let assistants ask for SSH sessions on machines in the home',
  pair: 'Pair this station with a cloud',
  login: 'Enrol this command line with a cloud',
  teach: 'Teach a thing, a pet’s name or the state of a region',
  replay: 'Analyse recorded footage, and store what is in it',
  correct: 'Say that a sighting was nothing, and answer the station’s questions',
  export: 'Print the history as JSON Lines',
  import: 'Add exported history',
  doctor: 'Check a set-up, and say what to mend',
  backup: 'Write the whole station to a file',
  restore: 'Put a backup in place of a data folder’s contents',
  delete: 'Delete a moment, a period or a camera’s past',
  image: 'Build firmware for a board',
  flash: 'Write firmware to a card, disk or file',
  station: 'Show or change the station’s name, time zone and retention',
};

// The arguments can hold a camera's password, and a title replaces them in the process list.
process.title = `watchful ${process.argv[2] ?? ''}`;
// What Watchful stores is private to the user who runs it.
process.umask(0o077);
// Node ignores this, until write-file-atomic has once listened for it. A write past a size limit should fail, not kill.
process.on('SIGXFSZ', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const program = new Command('watchful')
  .description('Ask your cameras.')
  .version(manifest.version)
  .configureOutput({
    outputError: (text, write) =>
      write(
        `${text
          .trim()
          .replaceAll('\n', ' ')
          .replace(/(?<![.?)])$/, '.')} See --help.\n`,
      ),
  });

try {
  const used = process.argv.slice(2).find((word) => word !== 'help');
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary).description(`${summary}.`);
    if (name !== used) continue;
    const { define, usesData } = await import(`./commands/${name}.command.ts`);
    define(command);
    (await import('./options.ts')).addCommonOptions(command, usesData);
  }
  await program.parseAsync();
} catch (error) {
  console.error(describeFailure(error));
  process.exit(1);
}

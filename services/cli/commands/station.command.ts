import { type Command, InvalidArgumentError } from 'commander';
import prettyBytes from 'pretty-bytes';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

interface Options extends CommonOptions {
  name?: string;
  timezone?: string;
  keepWords?: number;
  keepFiles?: number;
}

function parseDays(typed: string): number {
  const [, days] = /^(\d+)\s*(d|days?)?$/i.exec(typed.trim()) ?? [];
  if (days) return Number(days);
  throw new InvalidArgumentError('Give a whole number of days, such as 30.');
}

export function define(command: Command): void {
  command
    .option('--name <name>', 'rename the station')
    .option('--timezone <zone>', 'its time zone, such as Europe/Paris')
    .option('--keep-words <days>', 'how long moments and alerts are kept', parseDays)
    .option('--keep-files <days>', 'how long pictures and clips are kept', parseDays)
    .action((options: Options) =>
      withRunningHub(options.data, async (call) => {
        const { name, timezone, keepWords, keepFiles } = options;
        const station = await call('changeStation', { name, timezone });
        if ((keepWords ?? keepFiles) !== undefined) {
          const { retention } = await call('describeStorage', {});
          await call('changeRetention', {
            wordsDays: keepWords ?? retention.wordsDays,
            filesDays: keepFiles ?? retention.filesDays,
          });
        }
        const storage = await call('describeStorage', {});
        const lines = [
          `${station.name} (${station.id}), ${station.timezone}`,
          `Keeps words for ${storage.retention.wordsDays} days, and pictures and clips for ${storage.retention.filesDays}.`,
          `Pictures and clips take ${prettyBytes(storage.fileBytes)}; ${prettyBytes(storage.freeBytes)} is free.`,
        ];
        print(options, { ...station, ...storage }, lines.join('\n'));
      }),
    );
}

import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { defaultDataFolder } from '../../firmware/system/folders.ts';

export interface CommonOptions {
  data: string;
  json?: boolean;
}

/** Gives `--json`, and `--data` unless it has no use for one, to the command or else to each of its subcommands. */
export function addCommonOptions(command: Command, usesData = true): void {
  for (const each of command.commands.length > 0 ? command.commands : [command]) {
    if (usesData) each.option('--data <dir>', 'the data folder', (path) => resolve(path), defaultDataFolder());
    each.option('--json', 'print JSON Lines');
  }
}

export function portOption(port: number): Option {
  return new Option('--port <n>', 'the port to listen on; 0 picks a free one').default(port).argParser((text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) > 65_535)
      throw new InvalidArgumentError('Give a number from 0 to 65535.');
    return Number(text);
  });
}

/** For an option that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Prints one result: as a line of JSON, or in words. */
export function print({ json }: { json?: boolean }, value: unknown, words: string): void {
  console.log(json ? JSON.stringify(value) : words);
}

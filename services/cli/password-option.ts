import { text } from 'node:stream/consumers';
import { Option } from 'commander';

export function passwordOption(): Option {
  return new Option('--password <password>', 'its password; - reads it from standard input');
}

export async function readPassword(typed: string | undefined): Promise<string | undefined> {
  return typed === '-' ? (await text(process.stdin)).replace(/\r?\n$/, '') : typed;
}

import { createInterface } from 'node:readline/promises';
import { WatchfulError } from '../../firmware/protocol/errors.ts';

/** Asks before something that cannot be undone, unless --yes was given. Anything but yes stops the command. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new WatchfulError('invalid', `${question} Add --yes to go ahead.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal
    .question(`${question} [y/N] `)
    .catch(() => '')
    .finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new WatchfulError('invalid', 'Nothing was changed.');
}

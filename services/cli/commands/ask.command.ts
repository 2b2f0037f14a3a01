import { createInterface } from 'node:readline';
import { type Command, Option } from 'commander';
import type { Answer } from '../../../firmware/protocol/answer.ts';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { formatTime } from '../../../firmware/protocol/fields.ts';
import { AGENT_LEVELS, type AgentLevel } from '../../../firmware/protocol/levels.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { connectLocally } from '../../../firmware/system/local-socket.ts';
import { type CommonOptions, print } from '../options.ts';
import type { Asking } from '../stored-answers.ts';

interface AskOptions extends CommonOptions {
  asOf?: string;
  level?: AgentLevel;
}

const TOO_LONG = `The question is longer than ${LIMITS.questionCharacters.toLocaleString('en')} characters. Shorten it.`;

export function define(command: Command): void {
  command
    .argument('[question...]', 'in English; without one, each line of standard input is a question')
    .option('--as-of <time>', 'answer as if it were this time')
    .addOption(
      new Option('--level <level>', 'answer as a connection of this level would be answered').choices(AGENT_LEVELS),
    )
    .action(async (words: string[], options: AskOptions) => {
      const question = words.join(' ');
      if (question.length > LIMITS.questionCharacters) throw new WatchfulError('limit', TOO_LONG);
      const asking = await askingFor(options);
      try {
        if (words.length > 0) return show(await asking.ask(question), options);
        if (process.stdin.isTTY) console.error('Ask a question, such as "Is anyone home?". Ctrl-D ends.');
        for await (const line of createInterface({ input: process.stdin })) {
          if (line.trim() === '') continue;
          show(line.length > LIMITS.questionCharacters ? tooLong() : await asking.ask(line), options);
          if (!options.json) console.log();
        }
      } finally {
        asking.close();
      }
    });
}

/** A running hub answers the owner itself, and can keep their standing requests. */
async function askingFor(options: AskOptions): Promise<Asking> {
  const hub = options.asOf === undefined && !options.level ? await connectLocally(options.data, 'hub') : undefined;
  if (hub) return { ask: (question) => hub.call('ask', { question }) as Promise<Answer>, close: hub.close };
  return (await import('../stored-answers.ts')).storedAnswers(options.data, options);
}

/** Each line gets its answer, so that one bad line does not shift those after it. */
function tooLong(): Answer {
  const now = formatTime(Date.now());
  return { text: TOO_LONG, verdict: 'unclear', searched: { from: now, to: now }, gaps: [], moments: [] };
}

function show({ pictures, ...answer }: Answer, options: AskOptions): void {
  const attached =
    options.level &&
    pictures?.map(({ jpeg, ...picture }) => ({ ...picture, jpeg: Buffer.from(jpeg).toString('base64') }));
  print(options, { ...answer, pictures: attached }, answer.text);
}

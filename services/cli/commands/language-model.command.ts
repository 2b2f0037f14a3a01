import type { Command } from 'commander';
import type { LanguageModelState } from '../../../firmware/protocol/requests-language-model.ts';
import { type CommonOptions, print } from '../options.ts';
import { readPassword } from '../password-option.ts';
import { withRunningHub } from '../running-hub.ts';

interface SetOptions extends CommonOptions {
  model?: string;
  key?: string;
  descriptions: boolean;
}

function show(options: CommonOptions, state: LanguageModelState): void {
  const uses = `${state.describeMoments ? 'describes moments and ' : ''}checks free-form standing requests`;
  const words = state.on
    ? [`Pictures go to ${state.model} at ${state.address}, which ${uses}.`, state.problem]
    : ['No language model is in use. To begin: watchful language-model set ADDRESS'];
  print(options, state, words.filter(Boolean).join('\n'));
}

export function define(command: Command): void {
  command
    .command('status', { isDefault: true })
    .description('Show which model is in use, and whether it answers.')
    .action(async (options: CommonOptions) => {
      show(options, await withRunningHub(options.data, (call) => call('describeLanguageModel', {})));
    });

  command
    .command('set <address>')
    .description('Send pictures to the OpenAI-compatible server at this address, such as http://localhost:11434/v1.')
    .option('--model <name>', 'which of its models; needed if it has several')
    .option('--key <key>', 'its API key; - reads it from standard input')
    .option('--no-descriptions', 'use it only for free-form standing requests')
    .action(async (address: string, options: SetOptions) => {
      const { model, descriptions: describeMoments } = options;
      const wanted = { address, model, describeMoments, key: await readPassword(options.key) };
      show(options, await withRunningHub(options.data, (call) => call('setLanguageModel', wanted)));
    });

  command
    .command('try')
    .description('Check that the model can see, with two plain pictures that come from no camera.')
    .action(async (options: CommonOptions) => {
      const result = await withRunningHub(options.data, (call) => call('tryLanguageModel', {}));
      print(options, result, `The model told two pictures apart in ${(result.tookMs / 1000).toFixed(1)} s.`);
    });

  command
    .command('off')
    .description('Stop sending pictures, and forget the address and the key.')
    .action(async (options: CommonOptions) => {
      show(options, await withRunningHub(options.data, (call) => call('turnOffLanguageModel', {})));
    });
}

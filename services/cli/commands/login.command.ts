import type { Command } from 'commander';
import { cloudOrigin } from '../../../firmware/access/pairing.ts';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { enrolByCode, enrolInBrowser, register } from '../cloud-enrolment.ts';
import { freshLogin, logOut, postToCloud, saveLogin, storedLogin } from '../cloud-login.ts';
import { type CommonOptions, print } from '../options.ts';

type Options = CommonOptions & { headless?: boolean; ask?: string; token?: boolean; remove?: boolean };
type Reply = { result?: { isError?: boolean; content: { text?: string }[]; structuredContent?: object } };

async function enrol(typed: string | undefined, options: Options): Promise<void> {
  const client = await register(typed === undefined ? storedLogin(options.data).cloud : cloudOrigin(typed));
  const reply = await (options.headless ? enrolByCode : enrolInBrowser)(client, (link, code) => {
    const where = code ? `in any browser, and check that it shows ${code}` : 'in a browser on this machine';
    print(options, { link, code }, `Open this ${where}:\n  ${link}`);
  });
  const { cloud, tokens } = saveLogin(options.data, client, reply);
  print(options, { cloud, scope: tokens.scope }, `Enrolled with ${cloud}. Try: watchful login --ask "Is anyone home?"`);
}

async function ask(question: string, options: Options): Promise<void> {
  const { cloud, tokens } = await freshLogin(options.data);
  const headers = { authorization: `Bearer ${tokens.access_token}`, 'content-type': 'application/json' };
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'ask', arguments: { question } },
  });
  const { result }: Reply = await postToCloud(cloud, '/mcp', { headers, body });
  if (!result)
    throw new WatchfulError('unauthorized', `${cloud} did not take the question. Run "watchful login" again.`);
  const text = result.content.flatMap((block) => block.text ?? []).join('\n');
  if (result.isError) throw new WatchfulError('unavailable', text);
  print(options, result.structuredContent ?? { text }, text);
}

async function run(cloud: string | undefined, options: Options): Promise<void> {
  if (options.ask !== undefined) return ask(options.ask, options);
  if (options.remove) return print(options, {}, `Signed out of ${(await logOut(options.data)).cloud}.`);
  if (!options.token) return enrol(cloud, options);
  const login = await freshLogin(options.data);
  print(options, { mcp: `${login.cloud}/mcp`, token: login.tokens.access_token }, login.tokens.access_token);
}

export function define(command: Command): void {
  command
    .argument('[cloud]', 'the cloud’s address, such as https://cloud.example.org')
    .option('--headless', 'show a code to approve on another device')
    .option('--ask <question>', 'once enrolled: ask the granted cameras')
    .option('--token', 'once enrolled: print an access token for /mcp')
    .option('--remove', 'turn this command line’s connection off')
    .action(run);
}

import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import type { Endpoint, TerminalSession } from '../../../firmware/protocol/terminal.ts';
import { addressOf, headlineOf } from '../../../firmware/protocol/terminal-words.ts';
import { confirm } from '../confirm.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

type Options = CommonOptions & { hostKey?: string; replace?: boolean; yes?: boolean };
type Verb = (call: CallStation, options: Options, ...words: string[]) => Promise<void>;

const describeEndpoint = (endpoint: Endpoint): string =>
  `${endpoint.label} (${endpoint.id}): ${addressOf(endpoint)}, host key ${endpoint.hostKey}`;

const describeSession = ({ sessionId, label, source, agent, reason, detail }: TerminalSession): string =>
  `${sessionId}  ${label} (${source}), ${agent}: "${reason}". ${detail ?? 'Open.'}`;

function partsOf(address: string): { username: string; host: string; port?: string } {
  const [, username, host, port] = /^(?:ssh:\/\/)?(.+)@(\[.*\]|[^:]*)(?::(\d+))?$/i.exec(address.trim()) ?? [];
  if (username && host) return { username, host, port };
  throw new WatchfulError('invalid', 'Give the address as USER@HOST or USER@HOST:PORT, with an IPv6 host in brackets.');
}

const showState: Verb = async (call, options) => {
  const state = await call('describeTerminals', {});
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  const where = state.url ? `Assistants connect to ${state.url}` : 'Assistants need a cloud: run "watchful pair".';
  const lines = [
    state.on
      ? `Terminal sessions are on. ${where}`
      : 'Terminal sessions are off. Turn them on with "watchful terminal on".',
    ...part(
      'Put this line in ~/.ssh/authorized_keys on each machine:',
      state.keys.map(({ publicKey }) => publicKey),
    ),
    ...part('Machines:', state.endpoints.map(describeEndpoint)),
    ...part(
      'Waiting for you:',
      state.asks.map(({ action, url }) => `${headlineOf(action)}: ${url}`),
    ),
    ...part('Sessions:', state.sessions.map(describeSession)),
  ];
  if (state.on && state.endpoints.length === 0)
    lines.push('', 'Then add one with: watchful terminal add NAME USER@HOST');
  print(options, state, lines.join('\n'));
};

export function define(command: Command): void {
  function verb(usage: string, words: string, act: Verb): Command {
    const sub = command.command(usage, { isDefault: usage === 'list' }).description(words);
    return sub.action(() => withRunningHub(sub.opts().data, (call) => act(call, sub.opts(), ...sub.args)));
  }
  const switchTo =
    (on: boolean): Verb =>
    async (call, options) => {
      await call('switchTerminals', { on });
      await showState(call, options);
    };

  verb('list', 'Show the key, the machines, what waits for approval, and the sessions.', showState);
  verb('on', 'Let assistants ask for terminal sessions.', switchTo(true));
  verb('off', 'Close every session, and allow no more.', switchTo(false));

  verb('key', 'Print the station’s public key, as a line for authorized_keys.', async (call, options) => {
    if (options.replace) await confirm('Every machine will need the new key. Replace it?', options);
    const key = options.replace ? await call('replaceTerminalKey', {}) : (await call('describeTerminals', {})).keys[0];
    if (!key) throw new WatchfulError('not_found', 'The station has no key yet. Run "watchful terminal on".');
    print(options, key, key.publicKey);
  })
    .option('--replace', 'make a new key, and close every session')
    .option('--yes', 'do not ask first');

  verb(
    'add <name> <user@host[:port]>',
    'Add a machine, and pin its host key.',
    async (call, options, label, address = '') => {
      const data = { label, ...partsOf(address), hostKey: options.hostKey };
      const endpoint = await call('changeEndpoint', { change: { action: 'create', data } });
      print(options, endpoint, `Added ${describeEndpoint(endpoint)}`);
    },
  ).option('--host-key <fingerprint>', 'refuse any other host key than this, such as SHA256:…');

  verb('pin <name> <fingerprint>', 'Accept a machine’s new host key.', async (call, options, id = '', hostKey) => {
    const endpoint = await call('changeEndpoint', { change: { action: 'update', id, data: { hostKey } } });
    print(options, endpoint, describeEndpoint(endpoint));
  });

  verb('remove <name>', 'Remove a machine, and close its sessions.', async (call, options, id = '') => {
    const endpoint = await call('changeEndpoint', { change: { action: 'delete', id } });
    print(options, endpoint, `Removed ${endpoint.label}. Take the station’s key out of its authorized_keys.`);
  });

  verb('end <session>', 'End a session.', async (call, options, sessionId = '') => {
    const session = await call('endTerminal', { sessionId });
    print(options, session, describeSession(session));
  });
}

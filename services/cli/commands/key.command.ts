import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import type { ActivityEntry, Device } from '../../../firmware/protocol/requests-access.ts';
import { type CommonOptions, collect, print } from '../options.ts';
import { withStationAccess } from '../station-access.ts';

type Options = CommonOptions & { camera?: string[]; limit?: number; running: boolean };
type Verb = (call: CallStation, options: Options, name: string) => Promise<void>;

const day = (ms: number): string => new Date(ms).toLocaleDateString('en-CA');
const minute = (ms: number): string => `${day(ms)} ${new Date(ms).toTimeString().slice(0, 5)}`;

function describe({ id, label, kind, level, cameras, expiresMs, endsSoon, lastUsedMs }: Device): string {
  const count = cameras === 'all' ? 'all cameras' : `${cameras.length} camera${cameras.length === 1 ? '' : 's'}`;
  const rights = kind === 'terminal' ? 'terminal sessions' : `${level}, ${count}`;
  const use = lastUsedMs ? `last used ${minute(lastUsedMs)}` : 'never used';
  return `${label} (${id}): ${rights}, ${use}, ends ${day(expiresMs)}${endsSoon ? ': renew it soon' : ''}`;
}

function describeAct({ atMs, label, request, subject, outcome, reason, count }: ActivityEntry): string {
  const result = outcome === 'done' ? '' : ` (${outcome}${count > 1 ? ` ${count} times` : ''}: ${reason})`;
  return `${minute(atMs)}  ${label}: ${`${request} ${subject}`.trim()}${result}`;
}

export function define(command: Command): void {
  function verb(usage: string, words: string, act: Verb): Command {
    const sub = command.command(usage, { isDefault: usage === 'list' }).description(words);
    return sub.action(() =>
      withStationAccess(sub.opts().data, (call, running) => act(call, { ...sub.opts(), running }, sub.args[0] ?? '')),
    );
  }
  const cameraOption = ['--camera <name>', 'grant only this camera; may be repeated', collect] as const;

  verb('create <name>', 'Make an agent key, and print it once.', async (call, options, name) => {
    if (options.running && !(await call('describeAccess', {})).cloud?.paired) {
      throw new WatchfulError('invalid', 'This station has no cloud to take the key. Run "watchful pair" first.');
    }
    const made = await call('createAgentKey', { name, cameras: options.camera });
    print(options, made, made.key);
    if (!options.json) console.error(`Keep it now: it is not shown again. ${describe(made)}.`);
    if (made.cameras.length > 0) return;
    console.error(`The station has no camera yet. Once it has, grant it with: watchful key cameras ${made.id}`);
  }).option(...cameraOption);

  verb('list', 'List agent keys, assistants and the owner’s sessions.', async (call, options) => {
    const { devices, paused } = await call('describeAccess', {});
    for (const device of devices) print(options, device, describe(device));
    if (options.json) return;
    if (devices.length === 0) console.log('Nothing has access. Try "watchful key create NAME".');
    if (paused) console.log('All connections are paused. To resume them: watchful key resume');
  });

  verb('off <name>', 'Turn off a key, an assistant or a session, for good.', async (call, options, name) => {
    const device = await call('turnOff', { device: name });
    print(options, device, `Turned off ${device.label}.`);
  }).alias('revoke');

  verb('renew <name>', 'Let a connection last 90 days from now.', async (call, options, name) => {
    const device = await call('renew', { device: name });
    print(options, device, describe(device));
  });

  verb('cameras <name>', 'Grant a connection all present cameras, or those named.', async (call, options, name) => {
    const device = await call('chooseCameras', { device: name, cameras: options.camera });
    print(options, device, describe(device));
  }).option(...cameraOption);

  verb('pause', 'Pause all connections. Alerts to people go on.', async (call, options) => {
    await call('pauseAll', { paused: true });
    print(options, { paused: true }, 'All connections are paused.');
  });

  verb('resume', 'Resume all connections.', async (call, options) => {
    await call('pauseAll', { paused: false });
    print(options, { paused: false }, 'All connections are on.');
  });

  verb('activity', 'Show who asked for what, oldest first.', async (call, options) => {
    const { entries } = await call('listActivity', { limit: options.limit });
    for (const entry of entries.reverse()) print(options, entry, describeAct(entry));
  }).option('--limit <n>', 'how many of the latest entries, up to 500', Number, 50);
}

import type { Command } from 'commander';
import type { FoundCamera } from '../../firmware/protocol/requests-nodes.ts';
import { addPlacementOptions, type Placement } from './camera-options.ts';
import { type CommonOptions, print } from './options.ts';
import { passwordOption, readPassword } from './password-option.ts';
import { withRunningHub } from './running-hub.ts';

interface AddOptions extends CommonOptions, Placement {
  user?: string;
  password?: string;
  check: boolean;
}

function describe({ name, kind, address, addedAs }: FoundCamera): string {
  return `${name} (${kind.toUpperCase()}): ${address}${addedAs ? `, added as ${addedAs}` : ''}`;
}

async function find(options: CommonOptions): Promise<void> {
  const { cameras, searchedNetwork } = await withRunningHub(options.data, (call) => call('findCameras', {}));
  for (const camera of cameras) print(options, camera, describe(camera));
  if (!searchedNetwork) console.error('The network was not searched. For that, start the hub with --host 0.0.0.0.');
  if (options.json) return;
  if (cameras.length === 0) console.log('No camera was found. On an IP camera, check that ONVIF is turned on.');
  else console.log('To add one: watchful camera add-found NAME ADDRESS [--user USER --password PASSWORD]');
}

async function add(name: string, address: string, { data, json, user, password, ...rest }: AddOptions): Promise<void> {
  const wanted = { ...rest, name, address, username: user, password: await readPassword(password) };
  const camera = await withRunningHub(data, (call) => call('addFoundCamera', wanted));
  print({ json }, camera, `Added ${camera.name}, at ${camera.setup?.source}.`);
}

/** `camera find` and `camera add-found`. */
export function defineFinding(command: Command): void {
  command.command('find').description('Look for ONVIF, USB and CSI cameras.').action(find);
  addPlacementOptions(command.command('add-found <name> <address>'))
    .description(
      'Add a camera that was found, or an ONVIF camera by its host. One of that name that is down is moved there.',
    )
    .option('--user <name>', 'an ONVIF user of the camera')
    .addOption(passwordOption())
    .option('--no-check', 'accept a camera that gives no video now')
    .action(add);
}

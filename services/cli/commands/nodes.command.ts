import { type Command, InvalidArgumentError, Option } from 'commander';
import { FIRMWARES, type Firmware, type MqttCamera } from '../../../firmware/protocol/requests-nodes.ts';
import { describeLogin } from '../broker-login.ts';
import { addPlacementOptions, type Placement } from '../camera-options.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

function parseFirmware(typed: string): Firmware {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]|^esp32.?cam/g, '');
  const firmware = FIRMWARES.find((known) => letters(known) === letters(typed));
  if (!firmware) throw new InvalidArgumentError(`Choose from ${FIRMWARES.join(', ')}.`);
  return firmware;
}

function describe({ name, id, firmware, plain, connected, advertised, problem }: MqttCamera): string {
  return [
    `${name}: ${connected ? 'connected' : 'not connected'} (${firmware}${plain ? ', plain MQTT' : ''})`,
    advertised && `It offers a stream at ${advertised}. To watch it: watchful nodes use-stream ${id} ADDRESS`,
    problem,
  ]
    .filter(Boolean)
    .join('\n  ');
}

async function list(options: CommonOptions): Promise<void> {
  const { waiting, cameras, broker } = await withRunningHub(options.data, (call) => call('listNodes', {}));
  for (const camera of cameras) print(options, { type: 'camera', ...camera }, describe(camera));
  for (const node of waiting) {
    const words = `${node.name} at ${node.address} asks to join. With the code that it shows: watchful nodes approve CODE`;
    print(options, { type: 'waiting', ...node }, words);
  }
  const reach = broker.reachable ? '' : ', for this machine only. For others, start the hub with --host 0.0.0.0';
  print(options, { type: 'broker', ...broker }, `The broker is at ${broker.host}:${broker.port}${reach}.`);
}

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('List the nodes and MQTT cameras, and those that ask to join.')
    .action(list);

  addPlacementOptions(command.command('approve <code...>'))
    .description('Let in the node that shows this code.')
    .option('--name <name>', 'the camera’s name, if not the node’s own')
    .action(async (code: string[], { data, json, ...placement }: CommonOptions & Placement) => {
      const node = await withRunningHub(data, (call) => call('approveNode', { ...placement, code: code.join('') }));
      print({ json }, node, `Added ${node.name}.`);
    });

  addPlacementOptions(command.command('add <name>'))
    .description('Make a login for a camera with other firmware.')
    .addOption(new Option('--firmware <name>', FIRMWARES.join(', ')).argParser(parseFirmware).makeOptionMandatory())
    .option('--plain', 'it cannot use TLS, so open the plain port for it')
    .action(async (name: string, { data, json, ...wanted }: CommonOptions & Placement & { firmware: Firmware }) => {
      const camera = await withRunningHub(data, (call) => call('addMqttCamera', { ...wanted, name }));
      print({ json }, camera, `Added ${camera.name}. Enter this in its MQTT settings:\n${describeLogin(camera.login)}`);
    });

  command
    .command('use-stream <camera> <address>')
    .description('Watch the stream that a camera offers.')
    .action(async (camera: string, address: string, options: CommonOptions) => {
      const changed = await withRunningHub(options.data, (call) => call('approveAddress', { camera, address }));
      print(options, changed, `${changed.name} is now watched at ${address}.`);
    });

  command
    .command('remove <camera>')
    .description('End its access at once, and keep its past.')
    .action(async (camera: string, options: CommonOptions) => {
      const removed = await withRunningHub(options.data, (call) => call('removeNode', { camera }));
      print(options, removed, `Removed ${camera}. Its login no longer works.`);
    });
}

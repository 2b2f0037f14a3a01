import { hostname } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { tidySource } from '../../../firmware/cameras/source-address.ts';
import { parseInput } from '../../../firmware/protocol/errors.ts';
import { Name } from '../../../firmware/protocol/fields.ts';
import { JoinCode } from '../../../firmware/protocol/node-code.ts';
import { MQTT_TLS_PORT } from '../../../firmware/protocol/node-topics.ts';
import type { HubAddress } from '../../camera-node/identity.ts';
import type { NodeStatus } from '../../camera-node/main.ts';
import { type CommonOptions, print } from '../options.ts';
import { stopSignal } from '../stop-signal.ts';

interface NodeOptions extends CommonOptions {
  name: string;
  source?: string;
  hub?: HubAddress;
  code?: string;
  forget?: boolean;
}

function parseHub(typed: string): HubAddress {
  const url = URL.parse(`mqtts://${typed.trim().replace(/^mqtts:\/\//i, '')}`);
  if (!url?.hostname || url.pathname.length > 1) throw new InvalidArgumentError('Give HOST or HOST:PORT.');
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || MQTT_TLS_PORT) };
}

function describe({ state, code, hub }: NodeStatus): string {
  return {
    waiting: `This node’s code is ${code}. To let it in, on the hub: watchful nodes approve ${code}`,
    searching: 'Looking for the hub. Pictures of any motion are held until it is back.',
    connected: `Connected to the hub at ${hub}.`,
  }[state];
}

export function define(command: Command): void {
  command
    .option('--name <name>', 'the camera’s name, which it suggests to the hub', hostname())
    .option('--source <source>', 'libcamera:, /dev/video0, an address or a video file (default: the first camera)')
    .option('--hub <host[:port]>', 'where the hub is, if mDNS cannot reach it', parseHub)
    .addOption(new Option('--code <code>', 'the code to join with, in place of a random one').env('WATCHFUL_JOIN_CODE'))
    .option('--forget', 'leave the hub that it joined, and ask to join again')
    .action(async (options: NodeOptions) => {
      const stopping = new AbortController();
      stopSignal().then(() => stopping.abort());
      const settings = {
        dataFolder: options.data,
        name: parseInput(Name, options.name, 'The name is wrong'),
        source: options.source ? tidySource(options.source) : undefined,
        code: options.code ? parseInput(JoinCode, options.code, 'The code is wrong') : undefined,
        hub: options.hub,
        forget: options.forget,
      };
      const { runNode } = await import('../../camera-node/main.ts');
      await runNode({
        ...settings,
        signal: stopping.signal,
        onStatus: (status) => print(options, status, describe(status)),
        onProblem: (problem) => console.error(problem),
      });
    });
}

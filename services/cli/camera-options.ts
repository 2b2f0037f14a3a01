import { text } from 'node:stream/consumers';
import { type Command, InvalidArgumentError } from 'commander';
import { tidySource } from '../../firmware/cameras/source-address.ts';
import type { Polygon } from '../../firmware/protocol/fields.ts';
import type { CameraChanges } from '../../firmware/protocol/requests-cameras.ts';
import type { CommonOptions } from './options.ts';
import { parseLine, parseOutline } from './shape-options.ts';

export interface CameraOptions
  extends CommonOptions,
    Omit<CameraChanges, 'masks' | 'zones' | 'doorLine' | 'subSource'> {
  subSource?: string | false;
  mask?: Polygon[] | false;
  zone?: CameraChanges['zones'] | false;
  doorLine?: CameraChanges['doorLine'] | false;
  check: boolean;
}

function parseZone(typed: string, earlier: CameraOptions['zone']): CameraOptions['zone'] {
  const [, name, points] = /^(.*)=(.*)$/s.exec(typed) ?? [];
  if (!name || !points) throw new InvalidArgumentError('Give NAME=POINTS.');
  return [...(earlier || []), { name, outline: parseOutline(points) }];
}

export type Placement = Pick<CameraChanges, 'name' | 'room' | 'outdoor' | 'door' | 'sleeps'>;

/** Where a camera is, however it is added. */
export function addPlacementOptions(command: Command): Command {
  const switches = {
    outdoor: 'it is outdoors',
    door: 'it watches a door into the home',
    sleeps: 'it sleeps by design, so its silence raises no alert',
  };
  for (const [name, meaning] of Object.entries(switches)) command.option(`--${name}`, meaning).option(`--no-${name}`);
  return command.option('--room <room>', 'the room that it watches');
}

/** The options that `camera add` and `camera change` share. */
export function addCameraOptions(command: Command): Command {
  return addPlacementOptions(command)
    .option('--flip-door', 'swap in and out')
    .option('--no-flip-door')
    .option('--sub-source <source>', 'a smaller stream of the same view, to analyse instead')
    .option('--no-sub-source')
    .option('--transport <tcp|udp>', 'how RTSP carries the video', (typed) => typed.trim().toLowerCase())
    .option('--mask <points>', 'blank this area; repeat for more', (typed, earlier: Polygon[]) => [
      ...(earlier || []),
      parseOutline(typed),
    ])
    .option('--no-mask', 'remove all masks')
    .option('--zone <name=points>', 'record only subjects in this area; repeat for more', parseZone)
    .option('--no-zone', 'remove all zones')
    .option('--door-line <points>', 'its two ends; seen from the first, indoors is on the right', parseLine)
    .option('--no-door-line', 'use the default line')
    .option('--no-check', 'accept an address that gives no video now')
    .addHelpText(
      'after',
      '\nPoints are x,y in fractions of the picture, from its top left: "0,0 0.3,0.5".\nA source of - is read from standard input, which keeps its password out of the shell’s history.',
    );
}

async function readSource(typed: string): Promise<string> {
  return tidySource(typed === '-' ? await text(process.stdin) : typed);
}

export async function changesFrom(options: CameraOptions): Promise<CameraChanges & { check: boolean }> {
  const { data: _, json: __, source, subSource, mask, zone, doorLine, ...same } = options;
  return {
    ...same,
    source: source === undefined ? undefined : await readSource(source),
    subSource: subSource === false ? null : subSource && (await readSource(subSource)),
    masks: mask === false ? [] : mask,
    zones: zone === false ? [] : zone,
    doorLine: doorLine === false ? null : doorLine,
  };
}

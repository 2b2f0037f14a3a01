import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { SOURCE_FORMS, tidySource } from '../../firmware/cameras/source-address.ts';
import { parseInput, WatchfulError } from '../../firmware/protocol/errors.ts';
import { Name, sameName, TimeZone } from '../../firmware/protocol/fields.ts';
import { ENGINE_NAMES, type EngineName } from '../../firmware/vision/models/inference.ts';
import { type CommonOptions, collect, portOption } from './options.ts';

const DEFAULT_PORT = 8420;

export interface StationOptions extends CommonOptions {
  port: number;
  host: string;
  camera?: string[];
  door?: string[];
  name?: string;
  timezone?: string;
  engine: EngineName;
}

export interface NamedCamera {
  name: string;
  source: string;
}

const checked = (schema: z.ZodType<string, string>) => (typed: string) => {
  const { data, error } = schema.safeParse(typed);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message}.`);
  return data;
};

/** The options that `up` and `hub` share. */
export function addStationOptions(command: Command): Command {
  return command
    .option('--camera <name=source>', `watch a camera from now on; the source is ${SOURCE_FORMS}`, collect)
    .option('--door <name>', 'this camera watches a door into the home', collect)
    .option('--name <name>', 'name the station', checked(Name))
    .option('--timezone <zone>', 'its time zone, such as Europe/Paris', checked(TimeZone))
    .addOption(portOption(DEFAULT_PORT))
    .option('--host <address>', 'the address to listen on; 0.0.0.0 serves the home network, over HTTPS', '127.0.0.1')
    .addOption(new Option('--engine <name>', 'what runs the models').choices(ENGINE_NAMES).default('onnx'));
}

/** Commander would quote a faulty value, password and all, so these are read afterwards. */
export function namedCameras({ camera = [] }: StationOptions): NamedCamera[] {
  const cameras = camera.map((typed) => {
    const [, name, source] = /^([^=]*)=(.*)$/s.exec(typed) ?? [];
    if (name === undefined || source === undefined || name.includes('://')) {
      throw new WatchfulError(
        'invalid',
        'Give each --camera as NAME=SOURCE, such as "Porch=rtsp://192.168.1.20/live".',
      );
    }
    return { name: parseInput(Name, name, 'The name of a --camera is wrong'), source: tidySource(source) };
  });
  const twice = cameras.find(({ name }, index) => cameras.findIndex((other) => sameName(other.name, name)) < index);
  if (twice) throw new WatchfulError('invalid', `Two cameras are named ${twice.name}. Give each a name of its own.`);
  return cameras;
}

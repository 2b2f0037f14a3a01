import { join } from 'node:path';
import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { lockDataFolder } from '../../../firmware/system/folder-lock.ts';
import { serveApp } from '../../app/serve.ts';
import { startCloud } from '../../cloud/main.ts';
import { addCloudFlags, type CloudFlags, cloudSettings } from '../cloud-options.ts';
import { openLog } from '../log.ts';
import { type CommonOptions, portOption, print } from '../options.ts';
import { stopYoungGrowth } from '../settle-heap.ts';
import { stopSignal } from '../stop-signal.ts';

interface Options extends CommonOptions, CloudFlags {
  host: string;
  port: number;
  closed?: boolean;
}

const ENVIRONMENT = `
Environment:
  DATABASE_URL     PostgreSQL, in place of SQLite in the data folder
  NATS_URL         joins replicas that share that database
  WATCHFUL_SECRET  encrypts stored keys; needed with DATABASE_URL`;

/** Two clouds on one SQLite file would each call the other's stations offline. */
function lock(dataFolder: string): () => void {
  try {
    return lockDataFolder(dataFolder);
  } catch (error) {
    if (!(error instanceof WatchfulError)) throw error;
    throw new WatchfulError(
      'unavailable',
      `A cloud is already running on ${dataFolder}. Stop it, or choose another folder with --data.`,
    );
  }
}

async function run(options: Options): Promise<void> {
  const stopped = stopSignal();
  const { DATABASE_URL: databaseUrl, NATS_URL: natsUrl, WATCHFUL_SECRET: secret } = process.env;
  const dataFolder = join(options.data, 'cloud');
  const unlock = databaseUrl ? undefined : lock(dataFolder);
  const settings = cloudSettings(options);
  const cloud = await startCloud({
    ...settings,
    ...{ dataFolder, databaseUrl, natsUrl, secret, host: options.host, port: options.port },
    policy: { ...settings.policy, closed: options.closed },
    log: openLog(),
    extend: (app) => serveApp(app, { console: false, cloud: true }),
  });
  const { publicUrl: url, localUrl: local } = cloud;
  const words = `The cloud is listening at ${local}.\nPair a station:  watchful pair ${url}\nMCP address:     ${url}/mcp`;
  print(options, { url, mcp: `${url}/mcp`, local }, words);
  stopYoungGrowth();
  await stopped;
  await cloud.close();
  unlock?.();
}

export function define(command: Command): void {
  command.option('--host <address>', 'the address to listen on', '127.0.0.1').addOption(portOption(8080));
  addCloudFlags(command).option('--closed', 'make no new accounts').addHelpText('after', ENVIRONMENT).action(run);
}

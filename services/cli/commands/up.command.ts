import { once } from 'node:events';
import { existsSync, fstatSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { serveConsole } from '../../../firmware/console/routes.ts';
import type { Hub } from '../../../firmware/main.ts';
import { serveApp } from '../../app/serve.ts';
import { startCloud } from '../../cloud/main.ts';
import { addCloudFlags, type CloudFlags, cloudSettings } from '../cloud-options.ts';
import { addDemoCamera, replaceDemoCamera } from '../demo-camera.ts';
import { print } from '../options.ts';
import { addStationOptions, type StationOptions } from '../station-options.ts';
import { type Running, runStation } from '../station-run.ts';

interface Options extends StationOptions, CloudFlags {
  demo: boolean;
}

const LINK_WITHIN_MS = 60_000;
const FIRST_PICTURE_WITHIN_MS = 10_000;
const RESTORE_WITHIN_MS = 3_600_000;

export function define(command: Command): void {
  addCloudFlags(addStationOptions(command))
    .option('--no-demo', 'with no camera, watch nothing rather than the demo footage')
    .action((options: Options) => runStation(options, (running) => serve(options, running)));
}

async function serve(options: Options, { hub, log, started, port, tls }: Running): Promise<number> {
  const { access, link, clock } = hub;
  const { station } = access.identity;
  const dataFolder = join(options.data, 'cloud');
  const isFirstRun = !existsSync(dataFolder);
  const settings = cloudSettings(options);
  const publicHost = options.publicUrl
    ?.trim()
    .toLowerCase()
    .replace(/^\w+:\/\/|\/$/g, '');
  const cloud = await startCloud({
    ...settings,
    ...{ dataFolder, log, clock, tls, port, host: options.host },
    hostName: `${hostname()}.local`,
    requestTimeoutMs: RESTORE_WITHIN_MS,
    policy: { ...settings.policy, ownStation: station },
    extend(app) {
      serveConsole(app, hub, publicHost);
      serveApp(app, { console: true, cloud: true });
    },
  });
  started.defer(() => link.close());
  started.defer(cloud.close);

  const replacedDemo = await replaceDemoCamera(hub);
  if (options.demo) await addDemoCamera(hub);
  hub.cameras.on('change', () => replaceDemoCamera(hub).catch((err) => log.error({ err }, 'The demo is still there.')));

  access.useOwnCloud({ url: cloud.localUrl, publicUrl: cloud.publicUrl });
  hub.dial(tls?.cert);
  const isOwn = access.cloud()?.own;
  if (isOwn) await once(link, 'online', { signal: AbortSignal.timeout(LINK_WITHIN_MS) });

  const origin = isOwn ? cloud.publicUrl : link.publicUrl;
  const ready = { app: `${cloud.publicUrl}/app`, mcp: `${origin}/mcp`, station };
  const lines = [`${hub.history.station.name} is up.`, `  App  ${ready.app}`, `  MCP  ${ready.mcp}`];
  if (!options.json && !printsToJournal() && access.claimed()) {
    const welcome = await access.welcomeLink();
    if (welcome) lines.push('', 'Open this link to set up your sign-in. It works once.', `  ${welcome}`);
    if (isOwn && (isFirstRun || replacedDemo)) lines.push('', ...(await firstQuestion(hub, ready.mcp, !!tls)));
  }
  print(options, ready, lines.join('\n'));
  return Number(new URL(cloud.localUrl).port) || port;
}

/** A service's output goes to a log, which is no place for a key or a sign-in link. */
function printsToJournal(): boolean {
  const { dev, ino } = fstatSync(process.stdout.fd);
  return process.env.JOURNAL_STREAM === `${dev}:${ino}`;
}

async function firstQuestion({ call, cameras }: Hub, mcp: string, ownCertificate: boolean): Promise<string[]> {
  const isStarting = (): boolean => cameras.watched().some(({ id }) => cameras.health(id)?.state === 'starting');
  if (cameras.watched().length === 0) return ['Add a camera in the app, or with "watchful camera add".'];
  // The answer would be "unknown" until a camera has been watched for a moment.
  for (let waitedMs = 0; waitedMs < FIRST_PICTURE_WITHIN_MS && isStarting(); waitedMs += 100) await sleep(100);
  const { key } = await call('createAgentKey', { name: 'First question' });
  const params = { name: 'ask', arguments: { question: 'Is anyone there?' } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  const headers = `-H "Authorization: Bearer ${key}" -H "Content-Type: application/json"`;
  return [
    'Ask it something. This agent key is shown only now.',
    `  curl -s${ownCertificate ? 'k' : ''} ${mcp} ${headers} -d '${body}'`,
  ];
}

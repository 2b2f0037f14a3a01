import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import fastify, { type FastifyInstance } from 'fastify';
import { serveConsole } from '../../../firmware/console/routes.ts';
import { stationHostName } from '../../../firmware/system/certificate.ts';
import { serveApp } from '../../app/serve.ts';
import { print } from '../options.ts';
import { addStationOptions, type StationOptions } from '../station-options.ts';
import { type Running, runStation } from '../station-run.ts';

interface Options extends StationOptions {
  cloud?: string;
}

export function define(command: Command): void {
  addStationOptions(command)
    .option('--cloud <url>', 'the cloud that "watchful pair" and the app offer to pair with')
    .action((options: Options) => runStation(options, (running) => serve(options, running)));
}

async function serve(options: Options, { hub, started, port: wanted, tls }: Running): Promise<number> {
  const https = tls ? { key: tls.key, cert: tls.cert } : null;
  const app = fastify({ https, forceCloseConnections: true }) as unknown as FastifyInstance;
  serveConsole(app, hub);
  serveApp(app, { console: true, cloud: false });
  started.defer(() => app.close());
  await app.listen({ host: options.host, port: wanted });
  hub.dial();

  const { port } = app.server.address() as AddressInfo;
  const { id: station, name } = hub.history.station;
  const origin = tls ? `https://${stationHostName(station)}:${port}` : `http://localhost:${port}`;
  const cloud = hub.access.cloud()?.url;
  const ready = { app: `${origin}/app`, mcp: cloud && `${cloud}/mcp`, station };
  const mcp = ready.mcp ?? 'none until the station is paired with a cloud: run "watchful pair"';
  print(options, ready, [`${name} is up.`, `  App  ${ready.app}`, `  MCP  ${mcp}`].join('\n'));
  return port;
}

// What `up` and `hub` do alike: set the machine up, start the hub with its cameras, and run until told to stop.
import { isIPv6 } from 'node:net';
import { isAbsolute } from 'node:path';
import type { Logger } from 'pino';
import { ensureModels } from '../../build/models.ts';
import { ensureSystemPackages, SYSTEM_PACKAGES } from '../../build/system-packages.ts';
import { type Hub, startHub } from '../../firmware/main.ts';
import { isLoopback } from '../../firmware/protocol/grant.ts';
import { type StationCertificate, stationCertificate } from '../../firmware/system/certificate.ts';
import { openLog } from './log.ts';
import { settleHeapSoon } from './settle-heap.ts';
import { type NamedCamera, namedCameras, type StationOptions } from './station-options.ts';
import { stopSignal } from './stop-signal.ts';

export interface Running {
  hub: Hub;
  log: Logger;
  started: AsyncDisposableStack;
  /** The same after a restart, also where a free one was picked. */
  port: number;
  /** Set when the station listens on a network, where it speaks only HTTPS. */
  tls?: StationCertificate;
}

/** `serve` opens the station's port, and returns its number. */
export async function runStation(
  options: StationOptions & { cloud?: string },
  serve: (running: Running) => Promise<number>,
): Promise<void> {
  const { data: dataFolder, host, engine, name, timezone } = options;
  const cameras = namedCameras(options);
  ensureSystemPackages(SYSTEM_PACKAGES.video);
  await ensureModels();
  const log = openLog();
  const stopped = stopSignal().then(() => false);
  const brokerPort = options.port === 0 ? 0 : undefined;
  let { port } = options;

  /** Resolves with whether to start again. */
  async function runOnce(started: AsyncDisposableStack): Promise<boolean> {
    const again = Promise.withResolvers<boolean>();
    const settings = { dataFolder, log, host, brokerPort, engine, name, timezone, suggestedCloud: options.cloud };
    const hub = await startHub({ ...settings, restart: () => again.resolve(true) }, started);
    await applyCameras(hub, cameras, options.door ?? []);
    const tls = isLoopback(new URL(`http://${isIPv6(host) ? `[${host}]` : host}`))
      ? undefined
      : await stationCertificate(dataFolder, hub.history.station.id);
    port = await serve({ hub, log, started, port, tls });
    settleHeapSoon();
    return Promise.race([stopped, again.promise]);
  }

  for (let again = true; again; ) {
    const started = new AsyncDisposableStack();
    try {
      again = await runOnce(started);
    } finally {
      await started.disposeAsync().catch((err) => log.error({ err }, 'The hub did not stop cleanly.'));
    }
  }
}

async function applyCameras(
  { call, cameras, history, clock }: Hub,
  named: NamedCamera[],
  doors: string[],
): Promise<void> {
  const view = () => history.view('all', clock());
  for (const { name, source } of named) {
    const id = view().findCamera(name)?.id;
    const before = id === undefined ? undefined : cameras.setup(id);
    if (before?.source === source) continue;
    // A camera on the network may only be switched off, so the hub starts without it, says why, and keeps trying.
    const check = isAbsolute(source) && !source.startsWith('/dev/');
    if (before) await call('changeCamera', { camera: name, source, check });
    else await call('addCamera', { name, source, check, door: doors.includes(name) || undefined });
  }
  for (const camera of doors) {
    if (!view().camera(camera).door) await call('changeCamera', { camera, door: true });
  }
}

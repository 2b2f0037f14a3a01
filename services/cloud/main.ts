// The cloud: signs people in, and relays between assistants and stations.
import type { FastifyInstance } from 'fastify';
import { type Access, type AccessPolicy, accessMigrations, startAccess } from './access/main.ts';
import { Courier } from './alerts/courier.ts';
import { type GuardOptions, guardedRequest } from './alerts/guarded-request.ts';
import { Push } from './alerts/push.ts';
import { type AlertOptions, startAlerts } from './alerts/start.ts';
import { createAlertTables } from './alerts/tables.ts';
import { Webhooks } from './alerts/webhooks.ts';
import { Housekeeping } from './housekeeping.ts';
import { createApp } from './http/app.ts';
import { serveHealth } from './http/health.ts';
import { type Listener, type ListenOptions, listen } from './http/listener.ts';
import { Metrics } from './http/metrics.ts';
import { RateLimit } from './http/rate-limit.ts';
import { serveClips } from './mcp/clips.ts';
import { serveMcp } from './mcp/route.ts';
import type { CloudParts } from './parts.ts';
import { serveShell } from './shell/route.ts';
import { createStationTables } from './stations/presence.ts';
import { type ReplicaOptions, startStations } from './stations/start.ts';
import { openStorage, type StorageOptions } from './storage/start.ts';

/** How long a stopping cloud waits for the calls and alerts under way. A hub sends an unfinished alert again. */
const DRAIN_MS = 10_000;

export const MIGRATIONS = {
  '0001-alerts': createAlertTables,
  '0001-stations': createStationTables,
  ...accessMigrations,
};

export interface CloudOptions extends ListenOptions, StorageOptions, ReplicaOptions, AlertOptions {
  policy?: AccessPolicy;
  /** The addresses and ranges of the proxies whose `X-Forwarded-For` is believed, separated by commas. */
  trustProxy?: string;
  /** Web pages that may call `/mcp`, beyond those that may by default. */
  allowedOrigins?: string[];
  guard?: GuardOptions;
  clock?(): number;
  /** Adds routes to the cloud's port. */
  extend?(app: FastifyInstance): unknown;
}

export interface Cloud {
  publicUrl: string;
  localUrl: string;
  access: Access;
  parts: CloudParts;
  close(): Promise<void>;
}

async function assemble(options: CloudOptions, listener: Listener, started: AsyncDisposableStack) {
  const { log, clock = Date.now, guard = {} } = options;
  const { publicUrl } = listener;
  const { db, secrets } = await openStorage(options, MIGRATIONS);
  started.defer(() => db.destroy());
  const housekeeping = new Housekeeping(log);
  started.defer(() => housekeeping.close());
  const base = { db, secrets, publicUrl, clock, log, every: housekeeping.every, guardedRequest: guardedRequest(guard) };

  const relay = await startStations(base, options);
  started.defer(relay.close);
  const metrics = new Metrics(() => relay.links.size);
  const courier = new Courier(base.guardedRequest, metrics, options.retryAfterMs);
  started.defer(() => courier.close());
  const push = new Push(base, courier);
  const webhooks = new Webhooks(base, courier, guard);
  const rateLimit = new RateLimit(relay.replicas, clock);
  const { app, open } = createApp(listener, options.trustProxy ?? 'loopback', log);
  const notifyOwner: CloudParts['notifyOwner'] = async (account, notice) => void (await push.toOwner(account, notice));
  const parts: CloudParts = { ...base, app, bus: relay.replicas, stations: relay.stations, notifyOwner };

  const access = await startAccess(parts, options.policy);
  const deliverAlert = startAlerts({ ...parts, access, push, webhooks, rateLimit }, options);
  const clipLink = serveClips({ ...parts, access, rateLimit });
  serveMcp({ ...parts, access, rateLimit, metrics, webhooks, clipLink }, options.allowedOrigins);
  const closeShell = serveShell({ ...parts, access, rateLimit, metrics }, options.allowedOrigins);
  serveHealth(parts, relay.replicas, metrics);
  await options.extend?.(app);
  await open();
  relay.serve(listener.server, {
    prepare: (station, send) => access.linking(station, send),
    handlers: {
      ...access.handlers,
      deliverAlert,
      describeStation: (details, station) => relay.presence.change(station, details).then(() => ({})),
    },
  });
  started.defer(async () => {
    const deadline = AbortSignal.timeout(DRAIN_MS);
    const requestsEnded = listener.close(deadline);
    closeShell();
    await relay.links.drain(deadline);
    relay.links.dropAll();
    await requestsEnded;
    await app.close();
  });
  return { access, parts };
}

export async function startCloud(options: CloudOptions): Promise<Cloud> {
  const listener = await listen(options);
  const started = new AsyncDisposableStack();
  started.defer(() => listener.close(AbortSignal.abort()));
  const close = (): Promise<void> => started.disposeAsync();
  try {
    const { publicUrl, localUrl } = listener;
    return { publicUrl, localUrl, close, ...(await assemble(options, listener, started)) };
  } catch (error) {
    await close();
    throw error;
  }
}

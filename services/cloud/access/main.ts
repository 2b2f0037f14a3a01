import { fastifyRateLimit } from '@fastify/rate-limit';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { accountRoutes } from '../accounts/routes.ts';
import { sessionOf } from '../accounts/sessions.ts';
import { oauthRoutes } from '../oauth/routes.ts';
import { serveBundles } from '../pages/shell.ts';
import type { CloudAccess, CloudParts, Connection } from '../parts.ts';
import { signRoutes } from '../shell/sign.ts';
import { Bearers } from './bearers.ts';
import { Connections } from './connections.ts';
import { sweep } from './endings.ts';
import { Mirror } from './mirror.ts';
import type { AccessParts, AccessPolicy } from './parts.ts';

export type { AccessPolicy } from './parts.ts';
export { accessMigrations } from './tables.ts';

const SWEEP_EVERY_MS = 3_600_000;

export interface Access extends CloudAccess {
  /** Takes an access token for `/shell/mcp`, and no other. */
  authenticateTerminal(bearer: string): Promise<Connection | undefined>;
}

export async function startAccess(cloud: CloudParts, policy: AccessPolicy = {}): Promise<Access> {
  const connections = new Connections(cloud);
  const mirror = new Mirror(cloud, connections, policy.ownStation);
  const bearers = new Bearers(cloud, connections);
  const parts: AccessParts = { ...cloud, policy, connections, mirror };
  // Counted from the start, so that a clock which jumps forward deletes nothing.
  const originMs = cloud.clock() - performance.now();
  cloud.every(SWEEP_EVERY_MS, () => sweep(cloud, Math.min(cloud.clock(), Math.round(originMs + performance.now()))));
  await cloud.app.register(async (app) => {
    const errorResponseBuilder = (): Error =>
      new WatchfulError('limit', 'Too many tries. Wait a minute, and try again.');
    await app.register(fastifyRateLimit, { global: false, errorResponseBuilder });
    accountRoutes(app, parts);
    oauthRoutes(app, parts);
    signRoutes(app, parts);
    serveBundles(app);
  });

  async function authenticate(bearer: string, terminal: boolean): Promise<Connection | undefined> {
    const connection = await bearers.find(bearer);
    return (connection?.kind === 'terminal') === terminal ? connection : undefined;
  }

  return {
    authenticate: (bearer) => authenticate(bearer, false),
    authenticateTerminal: (bearer) => authenticate(bearer, true),
    connection: (id) => connections.find(id),
    connectionOfDevice: async (station, device) => (await connections.ofStation(station, device))[0],
    connectionsOf: (station) => connections.ofStation(station),
    expiring: (beforeMs) => connections.expiring(beforeMs),
    accountOf: async (station) => (await mirror.pairingOf(station))?.account,
    signedIn: async (request) => (await sessionOf(parts, request))?.account,
    linking: async (station, send) => void (await mirror.merge(station, send)),
    handlers: {
      async accessChanged(_, station) {
        await mirror.merge(station);
        return {};
      },
    },
  };
}

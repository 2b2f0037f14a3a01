import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import { HEARTBEAT_MS } from '../../../firmware/protocol/link-channel.ts';
import { LINK_PATH } from '../../../firmware/protocol/link-handshake.ts';
import type { CloudParts, Stations } from '../parts.ts';
import { Links, type LinkUse } from './links.ts';
import { Presence } from './presence.ts';
import { relay } from './relay.ts';
import { type Replicas, soleReplica } from './replicas.ts';
import { answerRollCall, ROLL_CALL_MS } from './roll-call.ts';

export interface ReplicaOptions {
  databaseUrl?: string;
  natsUrl?: string;
}

export interface RunningStations {
  stations: Stations;
  replicas: Replicas;
  presence: Presence;
  links: Links;
  /** Begins to admit the hubs that dial this server. */
  serve(server: Server, use: LinkUse): void;
  close(): Promise<void>;
}

type Parts = Pick<CloudParts, 'db' | 'publicUrl' | 'clock' | 'log' | 'every'>;

export async function startStations(parts: Parts, { databaseUrl, natsUrl }: ReplicaOptions): Promise<RunningStations> {
  const { db, publicUrl, clock, log, every } = parts;
  if (natsUrl && !databaseUrl)
    throw new WatchfulError('invalid', 'Replicas share PostgreSQL. Set DATABASE_URL, or unset NATS_URL.');
  const presence = new Presence(db, randomUUID());
  const replicas = natsUrl
    ? await (await import('./replicas-nats.ts')).replicasOverNats(natsUrl, presence.replica, log)
    : soleReplica();
  const { hostname } = new URL(publicUrl);
  const isOwnHost = (host: string): boolean => host === hostname || isAtHome(host);
  const links = new Links({ presence, bus: replicas, publicUrl, isOwnHost, clock, log });

  if (databaseUrl) {
    await answerRollCall(db, presence, links, clock());
    every(ROLL_CALL_MS, () => answerRollCall(db, presence, links, clock()));
  } else {
    await presence.abandon(clock());
  }
  every(HEARTBEAT_MS, async () => links.dropSilent());

  return {
    stations: relay(links, presence, replicas),
    replicas,
    presence,
    links,
    serve(server, use) {
      server.on('upgrade', (request, stream, head) => {
        if (request.url === LINK_PATH) links.accept(request, stream, head, use);
        else if (server.listenerCount('upgrade') === 1) stream.destroy();
      });
    },
    async close() {
      links.dropAll();
      await presence
        .abandon(clock(), presence.replica)
        .catch((err) => log.warn({ err }, 'Stations are still marked as online.'));
      await replicas.close();
    },
  };
}

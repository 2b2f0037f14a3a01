import type { FastifyRequest } from 'fastify';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import type { CloudParts } from '../parts.ts';
import type { Replicas } from '../stations/replicas.ts';
import type { Metrics } from './metrics.ts';

/** A proxy or a tunnel is at a private address too, but it adds a header or passes on the public name. */
function isFromOwnNetwork({ socket, headers, hostname }: FastifyRequest): boolean {
  const isDirect = !headers['x-forwarded-for'] && !headers.forwarded && (isAtHome(hostname) || !hostname.includes('.'));
  return isDirect && isAtHome(socket.remoteAddress ?? '');
}

export function serveHealth({ app, db }: CloudParts, replicas: Replicas, metrics: Metrics): void {
  app.get('/healthz', async () => ({ alive: true }));
  app.get('/readyz', async (_, reply) => {
    const database = await db
      .selectFrom('secret_check')
      .select('id')
      .execute()
      .then(Boolean, () => false);
    const checks = { database, replicas: replicas.isConnected() };
    const ready = checks.database && checks.replicas;
    return reply.code(ready ? 200 : 503).send({ ready, ...checks });
  });
  app.get('/metrics', async (request, reply) => {
    if (!isFromOwnNetwork(request))
      throw new WatchfulError('forbidden', "Scrape the cloud's own port, from its own network.");
    const { type, text } = await metrics.scrape();
    return reply.type(type).send(text);
  });
}

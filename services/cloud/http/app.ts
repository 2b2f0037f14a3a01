import { isIP } from 'node:net';
import { type FastifyError, type FastifyInstance, fastify } from 'fastify';
import type { Logger } from 'pino';
import { HTTP_STATUS, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import type { Listener } from './listener.ts';

/** A web page can point a name of its own at this machine, but never an address, a bare name or a local one. */
function isOwnHost(host: string, publicHost: string): boolean {
  return host === publicHost || !host.includes('.') || isIP(host) !== 0 || isAtHome(host);
}

/** Requests are never logged: an address can hold a clip link's token, and a body a question. */
export function createApp(
  listener: Listener,
  trustProxy: string,
  log: Logger,
): { app: FastifyInstance; open(): Promise<void> } {
  const publicHost = new URL(listener.publicUrl).hostname;
  const app = fastify({ serverFactory: () => listener.server, trustProxy, routerOptions: { maxParamLength: 2000 } });
  app.addHook('onRequest', (request, _reply, done) => {
    const host = (request.headers.host ?? '').replace(/:\d*$/, '').toLowerCase();
    if (isOwnHost(host, publicHost)) return done();
    done(
      new WatchfulError('forbidden', 'This cloud goes by another name. To use this one, start it with --public-url.'),
    );
  });
  app.setErrorHandler((error: FastifyError | WatchfulError, request, reply) => {
    if (error instanceof WatchfulError)
      return reply.code(HTTP_STATUS[error.code]).send({ error: error.code, message: error.message });
    const { statusCode = 500, message } = error;
    if (statusCode < 500)
      return reply.code(statusCode).send({ error: statusCode === 429 ? 'limit' : 'invalid', message });
    log.error({ err: error }, `A request to ${request.routeOptions.url} failed.`);
    return reply.code(500).send({ error: 'internal', message: 'Something went wrong inside Watchful. Try again.' });
  });
  return {
    app,
    async open() {
      await app.ready();
      listener.open((request, response) => app.routing(request, response));
    },
  };
}

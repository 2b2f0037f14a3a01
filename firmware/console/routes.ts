// The station's own address at home. Everything that it does goes through the station's one door.
import { decode, encode } from '@msgpack/msgpack';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import type { Access, StationDoor } from '../access/main.ts';
import type { BackupTransfers } from '../backup/transfers.ts';
import { CONSOLE_PATH, type ConsoleStatus, MESSAGE_PACK } from '../protocol/console.ts';
import { HTTP_STATUS, WatchfulError } from '../protocol/errors.ts';

/** Large enough for a piece of an update. */
const CALL_BYTES = 16 * 1024 * 1024;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip', 'cf-connecting-ip'];

export interface ConsoleParts {
  access: Access;
  door: StationDoor;
  backups: BackupTransfers;
}

type Named = FastifyRequest<{ Params: { name: string } }>;

/** `publicHost` is the name that a tunnel or proxy gives this port. The console is not served under it. */
export function serveConsole(app: FastifyInstance, station: ConsoleParts, publicHost?: string): void {
  const keyOf = (request: FastifyRequest): string => request.headers.authorization?.replace(/^Bearer /i, '') ?? '';

  async function refuseFromOutside(request: FastifyRequest): Promise<void> {
    if (request.headers.host !== publicHost && !PROXY_HEADERS.some((name) => name in request.headers)) return;
    throw new WatchfulError('not_found', 'The console opens only at home, on the station’s own address.');
  }

  /** Runs before the body is read, so that a stranger's is never decoded. */
  async function refuseStrangers(request: FastifyRequest): Promise<void> {
    if (await station.access.identity.deviceOf(keyOf(request))) return;
    throw new WatchfulError('unauthorized', 'Sign in with the station’s password.');
  }

  async function routes(scope: FastifyInstance): Promise<void> {
    scope.addHook('onRequest', refuseFromOutside);
    scope.addHook('onSend', async (_, reply) => void reply.header('cache-control', 'no-store'));
    scope.addContentTypeParser(MESSAGE_PACK, { parseAs: 'buffer' }, async (_: unknown, body: Buffer) => body);
    scope.addContentTypeParser('application/x-tar', (_, __, done) => done(null));
    scope.setErrorHandler((error: FastifyError | WatchfulError, request, reply) => {
      const { code, message } = error instanceof WatchfulError ? error : explain(error, request);
      return reply.code(HTTP_STATUS[code]).send({ error: code, message });
    });

    scope.get('/status', (): ConsoleStatus => {
      const { access } = station;
      const ownCloud = access.cloud()?.own ?? false;
      return {
        station: access.identity.station,
        claimed: access.claimed(),
        hasPassword: access.hasPassword(),
        ownCloud,
      };
    });
    scope.post('/claim', { bodyLimit: 4096 }, (request) => station.door.claim(request.body));
    scope.post('/sign-in', { bodyLimit: 4096 }, (request) => station.door.signIn(request.body));
    scope.post('/call/:name', { onRequest: refuseStrangers, bodyLimit: CALL_BYTES }, async (request, reply) => {
      const output = await station.door.console(keyOf(request), (request as Named).params.name, inputOf(request));
      return reply.type(MESSAGE_PACK).send(encode(output, { ignoreUndefined: true }));
    });
    scope.get('/backup/:name', (request: Named, reply) => {
      const backup = station.backups.download(request.params.name);
      const file = `watchful-backup-${new Date().toISOString().slice(0, 10)}.tar`;
      return reply
        .type('application/x-tar')
        .header('content-disposition', `attachment; filename="${file}"`)
        .send(backup);
    });
    scope.put('/restore/:name', async (request: Named) => {
      await station.backups.upload(request.params.name, request.raw);
      return {};
    });
  }

  app.register(routes, { prefix: CONSOLE_PATH });
}

function inputOf({ body }: FastifyRequest): unknown {
  try {
    return decode(body as Buffer);
  } catch {
    throw new WatchfulError('invalid', `The request is not ${MESSAGE_PACK}.`);
  }
}

function explain(error: FastifyError, request: FastifyRequest): WatchfulError {
  if (error.statusCode === 413) return new WatchfulError('limit', 'That request is too large.');
  if (error.statusCode && error.statusCode < 500) return new WatchfulError('invalid', 'That request cannot be read.');
  if (error.code === 'ENOSPC') return new WatchfulError('unavailable', 'The station’s disk is full. Free some space.');
  request.log.error({ err: error }, 'A console request failed.');
  return new WatchfulError('internal', 'The station failed at that. Its log says why.');
}

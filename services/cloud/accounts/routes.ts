import { encode } from '@msgpack/msgpack';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parseInput } from '../../../firmware/protocol/errors.ts';
import { type AccountCall, accountInputs } from '../../../firmware/protocol/grant-account.ts';
import { SignedRequest } from '../../../firmware/protocol/grant-messages.ts';
import { endSession } from '../access/endings.ts';
import type { AccessParts } from '../access/parts.ts';
import { sendPage } from '../pages/shell.ts';
import { pairingIn } from './approvals.ts';
import { openCalls, ownerCalls, type Visitor } from './calls.ts';
import { openSession, requireOwnPage, requireSession, sessionOf } from './sessions.ts';

/** Room for the pictures with which the owner teaches. */
const SIGNED_BYTES = 16 * 1024 * 1024;
/** For each address and route. */
export const STRANGER_LIMIT = { rateLimit: { max: 60, timeWindow: 60_000 } };

export function accountRoutes(app: FastifyInstance, parts: AccessParts): void {
  const inputOf = (name: string, { body }: FastifyRequest): never =>
    parseInput(accountInputs[name as AccountCall], body, 'The request is wrong') as never;

  for (const [name, call] of Object.entries(openCalls(parts))) {
    app.post(`/account/${name}`, { config: STRANGER_LIMIT }, async (request, reply) => {
      requireOwnPage(parts, request);
      const session = await sessionOf(parts, request);
      const signIn: Visitor['signIn'] = async (owner) => {
        if (session) await parts.mirror.tell(await endSession(parts, session.hash));
        await openSession(parts, reply, owner);
      };
      return (await call(inputOf(name, request), { session, signIn })) ?? {};
    });
  }
  for (const [name, call] of Object.entries(ownerCalls(parts))) {
    app.post(`/account/${name}`, async (request) => {
      const session = await requireSession(parts, request);
      return (await call(inputOf(name, request), session)) ?? {};
    });
  }

  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.post<{ Params: { station: string } }>('/account/stations/:station', {
    bodyLimit: SIGNED_BYTES,
    // Before the body is read, so that a stranger cannot make the cloud hold one.
    onRequest: async (request) => {
      await pairingIn(parts, (await requireSession(parts, request)).account, request.params.station);
    },
    async handler({ params, headers, body }, reply) {
      const signature = Buffer.from(String(headers['x-watchful-signature']), 'base64url');
      const signed = parseInput(
        SignedRequest,
        { key: headers['x-watchful-key'], signature, body },
        'The request is wrong',
      );
      const output = await parts.stations.to(params.station)('signedRequest', signed);
      return reply.type('application/msgpack').send(encode(output, { ignoreUndefined: true }));
    },
  });

  for (const page of ['sign-in', 'pair', 'account'] as const) {
    app.get(`/${page}`, (_, reply) => sendPage(parts, reply, { page }));
  }
}

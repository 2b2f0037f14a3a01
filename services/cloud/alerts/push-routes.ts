import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { Name } from '../../../firmware/protocol/fields.ts';
import { PushSubscription } from '../../../firmware/protocol/push.ts';
import { INVITATION_PATH, PUSH_API } from '../../../firmware/protocol/push-paths.ts';
import type { Tables } from '../storage/database.ts';
import type { AlertParts } from './dispatch.ts';
import type { Household } from './household.ts';
import { isUsable } from './push-receivers.ts';

type Receiver = Tables['push_receivers'];

const Subscription = PushSubscription.refine(isUsable, 'has a key that is not on the P-256 curve');
const Token = z.string().trim().max(2000);

const bodyOf = <Shape extends z.ZodRawShape>(request: FastifyRequest, shape: Shape) =>
  parseInput(z.object(shape), request.body, 'The request is wrong');

export function servePush({ app, access, push, rateLimit, publicUrl }: AlertParts, household: Household): void {
  const { receivers } = push;

  async function ownerOf(request: FastifyRequest): Promise<string> {
    const account = await access.signedIn(request);
    if (!account) throw new WatchfulError('unauthorized', 'Sign in first.');
    return account;
  }

  /** The owner reaches any receiver of the account, and a browser reaches itself with its own token. */
  async function receiverOf(request: FastifyRequest): Promise<Receiver> {
    const { id } = request.params as { id: string };
    const token = request.headers.authorization?.replace(/^Bearer /i, '');
    const account = token === undefined ? await ownerOf(request) : undefined;
    const receiver = await (token === undefined ? receivers.byId(id) : receivers.byToken(token));
    if (receiver?.id === id && (account ?? receiver.account) === receiver.account) return receiver;
    throw new WatchfulError('not_found', 'That browser does not get alerts. Turn them on again.');
  }

  app.register(
    async (api) => {
      api.addHook('onRequest', async (_, reply) => void reply.header('cache-control', 'no-store'));
      api.get('/key', async () => ({ key: push.publicKey }));
      api.get('/receivers', async (request) => {
        const rows = await receivers.of(await ownerOf(request));
        return { receivers: rows.map((row) => receivers.describe(row)) };
      });
      api.post('/receivers', async (request) => {
        const account = await ownerOf(request);
        const { name, subscription } = bodyOf(request, { name: Name, subscription: Subscription });
        return receivers.join((await receivers.invite(account, 'owner', name)).invitation, subscription);
      });
      api.post('/invitations', async (request) => {
        const account = await ownerOf(request);
        const { id, invitation, endsMs } = await receivers.invite(
          account,
          'member',
          bodyOf(request, { name: Name }).name,
        );
        return { id, link: `${publicUrl}${INVITATION_PATH}#${invitation}`, endsMs };
      });
      api.post('/join', async (request, reply) => {
        rateLimit.spend(`join ${request.ip}`, reply);
        const { invitation, subscription } = bodyOf(request, { invitation: Token, subscription: Subscription });
        return receivers.join(invitation, subscription);
      });
      api.get('/receivers/:id', async (request) => receivers.describe(await receiverOf(request)));
      api.put('/receivers/:id', async (request) => {
        await receivers.subscribe(
          await receiverOf(request),
          bodyOf(request, { subscription: Subscription }).subscription,
        );
        return {};
      });
      api.delete('/receivers/:id', async (request) => {
        await receivers.remove(await receiverOf(request));
        return {};
      });
      api.post('/receivers/:id/test', async (request, reply) => {
        const receiver = await receiverOf(request);
        rateLimit.spend(`test ${receiver.account}`, reply);
        const delivery = await push.send(receiver, {
          kind: 'test',
          title: 'Watchful test',
          body: 'Alerts will arrive like this.',
        });
        if (!delivery) throw new WatchfulError('not_found', `${receiver.name} has not turned alerts on.`);
        if (delivery.failure)
          throw new WatchfulError('unavailable', `The push service did not take it. ${delivery.failure}`);
        return {};
      });
      api.post('/acknowledge', async (request) => {
        await household.acknowledge(bodyOf(request, { token: Token }).token);
        return {};
      });
    },
    { prefix: PUSH_API },
  );
}

// The page on which the owner approves what an assistant has asked for. The station holds the ask, and judges the proof.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { approved } from '../../../firmware/protocol/grant-account.ts';
import { AskedAction, noSuchAsk } from '../../../firmware/protocol/terminal.ts';
import type { AccessParts } from '../access/parts.ts';
import { describeAccount } from '../accounts/account.ts';
import { approvalsOf } from '../accounts/approvals.ts';
import { STRANGER_LIMIT } from '../accounts/routes.ts';
import { type Owner, requireSession, sessionOf } from '../accounts/sessions.ts';
import type { Page } from '../pages/page.ts';
import { sendPage } from '../pages/shell.ts';

const Decision = z.object({ approved: approved(AskedAction).optional() });

/** Another account's ask and one that never was get the same answer. */
async function locate(parts: AccessParts, { account }: Owner, { params }: FastifyRequest) {
  const [, station, id, ask] = /^(\w+)-(\w+)-(\w+)$/.exec((params as { id: string }).id) ?? [];
  const connection = id ? await parts.connections.find(id) : undefined;
  const key = connection?.stations.find((each) => each.id === station)?.key;
  if (connection?.account !== account || connection.kind !== 'terminal' || !station || !key || !ask) throw noSuchAsk();
  return { station, key, ask };
}

async function viewOf(parts: AccessParts, owner: Owner, request: FastifyRequest): Promise<Page> {
  try {
    const { station: id, key, ask } = await locate(parts, owner, request);
    const { stations, proof } = await describeAccount(parts, owner);
    const station = stations.find((each) => each.id === id);
    if (!station) throw noSuchAsk();
    return { page: 'sign', station, proof, ...(await parts.stations.call(id, key, 'describeAsk', { ask })) };
  } catch (error) {
    if (error instanceof WatchfulError) return { page: 'problem', message: error.message };
    throw error;
  }
}

export function signRoutes(app: FastifyInstance, parts: AccessParts): void {
  app.get('/sign/:id', { config: STRANGER_LIMIT }, async (request, reply) => {
    const session = await sessionOf(parts, request);
    if (!session) return reply.redirect(`/sign-in?next=${encodeURIComponent(request.url)}`, 303);
    return sendPage(parts, reply, await viewOf(parts, session, request));
  });
  app.post('/sign/:id', { config: STRANGER_LIMIT }, async (request) => {
    const session = await requireSession(parts, request);
    const { station, key, ask } = await locate(parts, session, request);
    const decision = parseInput(Decision, request.body, 'The answer cannot be used');
    const [first] = decision.approved ? await approvalsOf(parts, session.account, decision.approved) : [];
    return parts.stations.call(station, key, 'answerAsk', { ask, approval: first?.approval });
  });
}

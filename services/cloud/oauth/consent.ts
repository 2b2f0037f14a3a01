// What the owner is asked, and what follows when they agree.
import type Provider from 'oidc-provider';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { GrantAction, TerminalAction } from '../../../firmware/protocol/grant.ts';
import { approved } from '../../../firmware/protocol/grant-account.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { endConnection } from '../access/endings.ts';
import type { AccessParts } from '../access/parts.ts';
import { words } from '../access/tables.ts';
import { describeAccount } from '../accounts/account.ts';
import { approvalsOf } from '../accounts/approvals.ts';
import type { Owner } from '../accounts/sessions.ts';
import type { ConsentView } from '../pages/page.ts';
import { keepClient } from './adapter.ts';
import { destinationOf, levelsOf, levelsUpTo } from './policy.ts';

/** A client's request that waits for the owner, in their browser or behind a device's code. */
export interface Waiting {
  provider: Provider;
  params: { client_id: string; scope: string; resource: string; redirect_uri?: string };
  userCode?: string;
  /** Without a grant, the owner declined. Returns where to send the browser, if anywhere. */
  finish(grant?: Granted): Promise<string | undefined>;
}

export interface Granted {
  accountId: string;
  grantId: string;
  scope: string;
}

const Decision = z.object({
  approved: approved(z.discriminatedUnion('type', [GrantAction, TerminalAction])).optional(),
});
type Agreed = NonNullable<z.output<typeof Decision>['approved']>;

export async function consentView(parts: AccessParts, owner: Owner, waiting: Waiting): Promise<ConsentView> {
  const { provider, params, userCode } = waiting;
  const { proof, stations } = await describeAccount(parts, owner);
  const destination = params.redirect_uri ? destinationOf(params.redirect_uri) : undefined;
  const called = (await provider.Client.find(params.client_id))?.clientName?.replace(/\p{C}/gu, '').trim();
  const offers = stations.map(async (station) => {
    const offer = await parts.stations
      .to(station.id)('offerCameras', {})
      .catch(() => undefined);
    return { ...station, online: !!offer, cameras: offer?.cameras ?? [] };
  });
  return {
    ...{ page: 'consent', proof, destination, userCode },
    name: (called || destination?.host || 'Assistant').slice(0, LIMITS.nameCharacters).toWellFormed(),
    levels: params.scope === 'mcp' ? [] : levelsOf(params.scope),
    stations: await Promise.all(offers),
  };
}

/** The connection that the actions describe. They have to agree with each other, and with what was asked for. */
function connectionOf({ asks }: Agreed, scope: string) {
  const described = asks.map(({ action }) => ({
    id: action.connection,
    name: action.name,
    ...(action.type === 'grant'
      ? ({ kind: 'assistant', level: action.level } as const)
      : ({ kind: 'terminal', level: 'ask' } as const)),
  }));
  const [first] = described;
  const asked = first && (first.kind === 'terminal' ? scope === 'mcp' : words(scope).includes(first.level));
  const alike = new Set(described.map((connection) => JSON.stringify(connection))).size === 1;
  // An agent key's id has a dash in it, so none of those can be taken in advance.
  if (asked && alike && /^[\da-f]{16}$/.test(first.id)) return first;
  throw new WatchfulError('invalid', 'That is not what the assistant asked for. Reload the page, and choose again.');
}

async function grant(parts: AccessParts, { account }: Owner, { provider, params }: Waiting, agreed: Agreed) {
  const connection = connectionOf(agreed, params.scope);
  const asks = await approvalsOf(parts, account, agreed);
  if (!(await parts.connections.add({ ...connection, account }))) {
    throw new WatchfulError('invalid', 'This connection was granted before. Try again.');
  }
  try {
    for (const { station, ...ask } of asks) {
      const issued = await parts.stations.to(station)('issueKey', ask);
      await parts.connections.grant(connection.id, station, { ...issued, device: connection.id });
    }
  } catch (error) {
    await parts.mirror.tell(await endConnection(parts, connection.id));
    throw error;
  }
  const levels = connection.kind === 'terminal' ? [] : levelsUpTo(connection.level);
  const scope = [...levels, ...words(params.scope).filter((name) => name === 'mcp' || name === 'agent')].join(' ');
  const record = Object.assign(new provider.Grant({ accountId: account, clientId: params.client_id }), {
    jti: connection.id,
  });
  record.addResourceScope(params.resource, scope);
  await keepClient(parts, params.client_id);
  return { accountId: account, grantId: await record.save(), scope };
}

export async function decide(parts: AccessParts, owner: Owner, waiting: Waiting, body: unknown) {
  const { approved: agreed } = parseInput(Decision, body, 'The choice cannot be used');
  return { next: await waiting.finish(agreed && (await grant(parts, owner, waiting, agreed))) };
}

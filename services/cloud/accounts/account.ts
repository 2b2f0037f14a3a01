import type { Account } from '../../../firmware/protocol/grant-account.ts';
import { isPairingPaused } from '../access/connections.ts';
import type { AccessParts } from '../access/parts.ts';
import { words } from '../access/tables.ts';
import { webhookSummaries } from '../alerts/webhook-store.ts';
import { passkeysOf } from './passkeys.ts';
import type { Owner } from './sessions.ts';

export async function describeAccount(parts: AccessParts, { account, proof }: Owner): Promise<Account> {
  const pairings = await parts.db.selectFrom('pairings').selectAll().where('account', '=', account).execute();
  const states = await parts.stations.describe(pairings.map(({ station }) => station));
  const passkeys = (await passkeysOf(parts, account)).map((passkey) => ({ ...passkey, current: passkey.id === proof }));
  const connections = await parts.connections.ofAccount(account);
  return {
    proof: passkeys.some(({ current }) => current) ? 'passkey' : 'password',
    passkeys,
    stations: states.flatMap((state) =>
      pairings
        .filter(({ station }) => station === state.id)
        .map((pairing) => ({
          ...state,
          paused: isPairingPaused(pairing),
          own: state.id === parts.policy.ownStation,
          passkeys: words(pairing.passkeys),
        })),
    ),
    connections: await Promise.all(
      connections.map(async ({ id, kind, name, level, expiresMs, lastUsedMs, stations }) => ({
        ...{ id, kind, name, level, expiresMs, lastUsedMs },
        stations: stations.map(({ id, device }) => ({ id, device })),
        webhooks: await webhookSummaries(parts.db, id),
      })),
    ),
  };
}

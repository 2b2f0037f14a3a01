import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { Approval } from '../../../firmware/protocol/grant.ts';
import type { Approved } from '../../../firmware/protocol/grant-account.ts';
import { commitmentTo } from '../../../firmware/protocol/grant-challenge.ts';
import type { Pairing } from '../access/mirror.ts';
import type { AccessParts } from '../access/parts.ts';

/** Another account's station and one that does not exist get the same answer. */
export async function pairingIn({ mirror }: AccessParts, account: string, station: string): Promise<Pairing> {
  const pairing = await mirror.pairingOf(station);
  if (pairing?.account !== account) throw new WatchfulError('not_found', 'That station is not in your account.');
  return pairing;
}

/** Splits the owner's one proof into what each station checks. The cloud itself judges none of it. */
export async function approvalsOf<Action extends { type: string }>(
  parts: AccessParts,
  account: string,
  { asks, proof }: Approved<Action>,
): Promise<{ station: string; action: Action; approval: Approval }[]> {
  for (const { station } of asks) await pairingIn(parts, account, station);
  if ('password' in proof) {
    if (asks.some(({ station }) => station !== parts.policy.ownStation)) {
      throw new WatchfulError('forbidden', 'A password is good only for this machine’s own station. Use a passkey.');
    }
    return asks.map(({ station, action }) => ({ station, action, approval: { proof: 'password', ...proof } }));
  }
  const commitments = await Promise.all(asks.map(({ station, nonce, action }) => commitmentTo(station, nonce, action)));
  return asks.map(({ station, nonce, action }) => ({
    station,
    action,
    approval: { proof: 'passkey', nonce, commitments, ...proof },
  }));
}

import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { AccountInput } from '../../../firmware/protocol/grant-account.ts';
import { isAssertionGood } from '../../../firmware/protocol/grant-assertion.ts';
import { hashOf } from '../../../firmware/protocol/grant-secrets.ts';
import type { AccessParts } from '../access/parts.ts';
import { findPasskey } from './passkeys.ts';
import type { Owner } from './sessions.ts';

const CHALLENGE_MS = 5 * 60_000;
const PURPOSE = 'sign-in challenges';

/** It holds its own deadline, so that a stranger who asks for many makes the cloud store nothing. */
export function newChallenge({ secrets, clock }: AccessParts): string {
  return secrets.for(PURPOSE).seal(String(clock() + CHALLENGE_MS));
}

async function spend({ db, secrets, clock }: AccessParts, challenge: string): Promise<boolean> {
  const expiresMs = await Promise.try(() => Number(secrets.for(PURPOSE).open(challenge))).catch(() => 0);
  if (expiresMs <= clock()) return false;
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('records')
    .values({ model: 'Challenge', hash: hashOf(challenge), sealed: '', expires_ms: expiresMs })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

async function byPassword({ policy, mirror, stations }: AccessParts, password: string): Promise<Owner> {
  const pairing = policy.ownStation && (await mirror.pairingOf(policy.ownStation));
  if (!pairing) throw new WatchfulError('forbidden', 'This cloud takes no password. Use a passkey.');
  return { account: pairing.account, ...(await stations.to(pairing.station)('checkPassword', { password })) };
}

export async function signIn(parts: AccessParts, input: AccountInput<'signIn'>): Promise<Owner> {
  if ('password' in input) return byPassword(parts, input.password);
  const { challenge, assertion } = input;
  const passkey = await findPasskey(parts, assertion.id);
  if (!passkey) {
    throw new WatchfulError('forbidden', 'That passkey is not known here. Use another, or a code from your station.');
  }
  const good = await isAssertionGood(assertion, { passkey, challenge, origin: parts.publicUrl });
  if (!good || !(await spend(parts, challenge))) {
    throw new WatchfulError('forbidden', 'The sign-in took too long, or could not be checked. Try again.');
  }
  return { account: passkey.account, proof: passkey.id };
}

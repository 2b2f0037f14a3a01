import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { MOST_PASSKEYS, type Passkey } from '../../../firmware/protocol/grant.ts';
import type { CloudParts } from '../parts.ts';

export async function passkeysOf({ db }: CloudParts, account: string): Promise<(Passkey & { createdMs: number })[]> {
  return db
    .selectFrom('passkeys')
    .select(['id', 'public_key as publicKey', 'name', 'created_ms as createdMs'])
    .where('account', '=', account)
    .orderBy('created_ms')
    .execute();
}

export async function findPasskey(
  { db }: CloudParts,
  id: string,
): Promise<(Passkey & { account: string }) | undefined> {
  const query = db.selectFrom('passkeys').select(['id', 'public_key as publicKey', 'name', 'account']);
  return query.where('id', '=', id).executeTakeFirst();
}

/** Keeps a passkey in an account once `pin` has had a station accept it. */
export async function addPasskey<Result>(
  parts: CloudParts,
  account: string,
  { id, publicKey, name }: Passkey,
  pin: () => Promise<Result>,
): Promise<Result> {
  const taken = new WatchfulError('invalid', 'That passkey is in use already. Make a new one.');
  const known = await findPasskey(parts, id);
  if (known && (known.account !== account || known.publicKey !== publicKey)) throw taken;
  if (known) return pin();
  if ((await passkeysOf(parts, account)).length >= MOST_PASSKEYS) {
    throw new WatchfulError('limit', `An account has at most ${MOST_PASSKEYS} passkeys. Remove one first.`);
  }
  const result = await pin();
  const row = { id, account, name, public_key: publicKey, created_ms: parts.clock() };
  await parts.db.insertInto('passkeys').values(row).execute();
  return result;
}

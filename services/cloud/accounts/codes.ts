// A code proves that its holder runs one station. It never opens an account that has other stations in it.
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { MOST_STATIONS, type Passkey } from '../../../firmware/protocol/grant.ts';
import type { AccountInput, AccountOutput, CodeUse } from '../../../firmware/protocol/grant-account.ts';
import { plainCode, WRONG_CODE } from '../../../firmware/protocol/grant-codes.ts';
import { hashOf, newId } from '../../../firmware/protocol/grant-secrets.ts';
import { stationsOf } from '../access/endings.ts';
import type { AccessParts } from '../access/parts.ts';
import { words } from '../access/tables.ts';
import { addPasskey, findPasskey, passkeysOf } from './passkeys.ts';
import type { Owner } from './sessions.ts';

interface Offer {
  station: string;
  use: CodeUse;
  /** The account that the station is to be in. */
  account: string;
  moves: boolean;
}

async function offerOf(parts: AccessParts, code: string, owner: Owner | undefined): Promise<Offer> {
  const { mirror, policy } = parts;
  const codeHash = hashOf(plainCode(code));
  const station = (await mirror.stationWithCode(codeHash)) ?? policy.ownStation;
  const state = station && (await mirror.merge(station));
  const own = station === policy.ownStation;
  // Only the station can tell whether a code is its claim code.
  if (!state || (state.codeHash !== codeHash && (state.claimed || !own)))
    throw new WatchfulError('forbidden', WRONG_CODE);

  const pairing = await mirror.pairingOf(station);
  const stay = (use: CodeUse): Offer => ({ station, use, account: pairing?.account ?? '', moves: false });
  if (pairing && !state.claimed) return stay('claim');
  if (pairing && pairing.account === owner?.account) {
    const lacksMine = !words(pairing.passkeys).includes(owner.proof) && (await findPasskey(parts, owner.proof));
    return stay(lacksMine ? 'trust' : 'newProof');
  }
  if (pairing && (own || (!owner && (await stationsOf(parts, pairing.account)).length === 1))) return stay('newProof');
  if (owner) return { station, use: 'join', account: owner.account, moves: !!pairing };
  if (policy.ownStation || (policy.closed && !pairing)) return stay('signIn');
  return { station, use: 'newAccount', account: newId(), moves: !!pairing };
}

export async function lookUpCode(
  parts: AccessParts,
  code: string,
  owner?: Owner,
): Promise<AccountOutput<'lookUpCode'>> {
  const { station, use, account, moves } = await offerOf(parts, code, owner);
  const [{ name = station } = {}] = await parts.stations.describe([station]);
  const passkeys = use === 'join' ? (await passkeysOf(parts, account)).map((passkey) => passkey.name) : [];
  return { use, station: name, own: station === parts.policy.ownStation, moves, passkeys };
}

async function pair(parts: AccessParts, { station, account }: Offer, code: string, passkeys: Passkey[]): Promise<void> {
  if (passkeys.length === 0) {
    throw new WatchfulError('invalid', 'Another station needs a passkey. Add one under Account first.');
  }
  if ((await stationsOf(parts, account)).length >= MOST_STATIONS) {
    throw new WatchfulError('limit', `An account has at most ${MOST_STATIONS} stations. Unpair one first.`);
  }
  const { pairing } = await parts.stations.to(station)('pair', { code, origin: parts.publicUrl, passkeys });
  await parts.mirror.pair(station, pairing, account);
}

/** Returns the proof that the code made, if it made one. */
async function carryOut(parts: AccessParts, offer: Offer, input: AccountInput<'redeemCode'>, owner?: Owner) {
  const { code, passkey, password } = input;
  const { station, use, account } = offer;
  const send = parts.stations.to(station);
  if (use === 'signIn') throw new WatchfulError('forbidden', 'This cloud makes no new accounts. Sign in first.');
  if (use === 'join') return void (await pair(parts, offer, code, await passkeysOf(parts, account)));
  if (use === 'trust')
    return void (await send('enrol', { code, passkey: await findPasskey(parts, owner?.proof ?? '') }));
  if (password !== undefined && station === parts.policy.ownStation) {
    return (await send('enrol', { code, password })).proof;
  }
  if (!passkey) throw new WatchfulError('invalid', 'This code needs a new passkey. Reload the page, and try again.');
  await addPasskey<unknown>(parts, account, passkey, () =>
    use === 'newAccount' ? pair(parts, offer, code, [passkey]) : send('enrol', { code, passkey }),
  );
  return passkey.id;
}

/** Returns whom to sign in, if that changes. */
export async function redeemCode(parts: AccessParts, input: AccountInput<'redeemCode'>, owner?: Owner) {
  const offer = await offerOf(parts, input.code, owner);
  const proof = await carryOut(parts, offer, input, owner);
  await parts.mirror.tell([offer.station]);
  return proof === undefined ? undefined : { account: offer.account, proof };
}

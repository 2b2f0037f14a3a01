import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { AccountCall, AccountInput, AccountOutput } from '../../../firmware/protocol/grant-account.ts';
import { endConnection, endPairing, endProofs, endSession, pauseAll, stationsOf } from '../access/endings.ts';
import type { AccessParts } from '../access/parts.ts';
import { describeAccount } from './account.ts';
import { approvalsOf, pairingIn } from './approvals.ts';
import { lookUpCode, redeemCode } from './codes.ts';
import { addPasskey, passkeysOf } from './passkeys.ts';
import type { Owner, Session } from './sessions.ts';
import { newChallenge, signIn } from './sign-in.ts';

/** Whoever makes a call that needs no sign-in. */
export interface Visitor {
  session?: Session;
  signIn(owner: Owner): Promise<void>;
}

type OpenCall = 'newChallenge' | 'signIn' | 'lookUpCode' | 'redeemCode';
type Calls<Names extends AccountCall, Who> = {
  [Name in Names]: (input: AccountInput<Name>, who: Who) => Promise<AccountOutput<Name>>;
};

export function openCalls(parts: AccessParts): Calls<OpenCall, Visitor> {
  return {
    newChallenge: async () => ({ challenge: newChallenge(parts) }),
    signIn: async (input, visitor) => visitor.signIn(await signIn(parts, input)),
    lookUpCode: ({ code }, { session }) => lookUpCode(parts, code, session),
    async redeemCode(input, visitor) {
      const owner = await redeemCode(parts, input, visitor.session);
      if (owner) await visitor.signIn(owner);
    },
  };
}

/** One station that refuses does not keep the owner from the others. */
async function whereAccepted<Result>(attempts: Promise<Result>[]): Promise<Result[]> {
  const outcomes = await Promise.allSettled(attempts);
  const results = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  return results.length > 0 ? results : Promise.all(attempts);
}

export function ownerCalls(parts: AccessParts): Calls<Exclude<AccountCall, OpenCall>, Session> {
  const { db, stations, mirror, connections } = parts;
  return {
    signOut: async (_, { hash }) => mirror.tell(await endSession(parts, hash)),
    describeAccount: (_, session) => describeAccount(parts, session),
    async newNonce({ station }, { account }) {
      await pairingIn(parts, account, station);
      return stations.to(station)('newNonce', {});
    },
    async openBrowser(approved, { account, hash }) {
      const attempts = (await approvalsOf(parts, account, approved)).map(async ({ station, ...ask }) => {
        const { device, ...key } = await stations.to(station)('issueKey', ask);
        await db.insertInto('browsers').values({ session: hash, station, device }).execute();
        return { station, ...key };
      });
      return { keys: await whereAccepted(attempts) };
    },
    async addPasskey(approved, { account }) {
      const asks = await approvalsOf(parts, account, approved);
      const { passkey } = (asks[0] as (typeof asks)[number]).action;
      await addPasskey(parts, account, passkey, () =>
        whereAccepted(asks.map(({ station, ...ask }) => stations.to(station)('pinPasskey', ask))),
      );
      await mirror.tell(asks.map(({ station }) => station));
    },
    async removePasskey({ id }, { account }) {
      if ((await passkeysOf(parts, account)).every((passkey) => passkey.id === id)) {
        throw new WatchfulError('invalid', 'This is your only passkey. Add another first.');
      }
      await mirror.tell(await endProofs(parts, account, [id]));
    },
    async turnOff({ connection }, { account }) {
      if ((await connections.find(connection))?.account !== account) {
        throw new WatchfulError('not_found', 'There is no such connection. It may have ended already.');
      }
      await mirror.tell(await endConnection(parts, connection));
    },
    async pauseAll(_, { account }) {
      await pauseAll(parts, account);
      await mirror.tell(await stationsOf(parts, account));
    },
    async unpair({ station }, { account }) {
      const pairing = await pairingIn(parts, account, station);
      if (station === parts.policy.ownStation) {
        throw new WatchfulError('invalid', 'This station runs this cloud, so the two cannot be unpaired.');
      }
      await endPairing(parts, pairing);
      await mirror.tell([station]);
    },
  };
}

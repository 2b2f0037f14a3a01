// What the owner's browser may ask of the cloud itself, as JSON posted to /account/<name>.
import { z } from 'zod';
import { Id, Nothing } from './fields.ts';
import {
  AccessId,
  Assertion,
  Code,
  MOST_STATIONS,
  NewPassword,
  Nonce,
  Passkey,
  PasskeyAction,
  Password,
  SessionAction,
} from './grant.ts';
import type { AgentLevel } from './levels.ts';

/** Actions for stations, and the owner's one proof for them all. */
export function approved<Action extends z.ZodType<{ type: string }>>(action: Action) {
  return z.object({
    asks: z
      .array(z.object({ station: Id, nonce: Nonce, action }))
      .min(1)
      .max(MOST_STATIONS),
    proof: z.union([z.object({ assertion: Assertion }), z.object({ password: Password })]),
  });
}
export type Approved<Action extends { type: string }> = z.output<ReturnType<typeof approved<z.ZodType<Action>>>>;

export const accountInputs = {
  newChallenge: Nothing,
  signIn: z.union([
    z.object({ challenge: z.string().max(256), assertion: Assertion }),
    z.object({ password: Password }),
  ]),
  lookUpCode: z.object({ code: Code }),
  redeemCode: z.object({ code: Code, passkey: Passkey.optional(), password: NewPassword.optional() }),
  signOut: Nothing,
  describeAccount: Nothing,
  newNonce: z.object({ station: Id }),
  openBrowser: approved(SessionAction),
  addPasskey: approved(PasskeyAction),
  removePasskey: z.object({ id: AccessId }),
  /** These three work while the station is offline. Renewing and resuming are requests to the station. */
  turnOff: z.object({ connection: Id }),
  pauseAll: Nothing,
  unpair: z.object({ station: Id }),
};

export interface AccountStation {
  id: string;
  name: string;
  timezone: string;
  online: boolean;
  sinceMs: number;
  paused: boolean;
  /** The station inside `watchful up`. It cannot be unpaired, and takes its password as proof. */
  own: boolean;
  /** The ids of the passkeys that it accepts. */
  passkeys: string[];
}

export interface AccountConnection {
  id: string;
  kind: 'assistant' | 'agentKey' | 'terminal';
  name: string;
  level: AgentLevel;
  expiresMs: number;
  /** To within ten minutes. The station knows it exactly. */
  lastUsedMs?: number;
  /** `device` is what the station's requests call it. */
  stations: { id: string; device: string }[];
  webhooks: { host: string; lastSentMs?: number; lastFailure?: string }[];
}

export interface Account {
  /** What this browser signed in with. */
  proof: 'passkey' | 'password';
  stations: AccountStation[];
  passkeys: (Passkey & { createdMs: number; current: boolean })[];
  connections: AccountConnection[];
}

/** What a station's code will do, given who is signed in. */
export type CodeUse =
  /** Pairs the station into a new account, or into the one that is signed in. */
  | 'newAccount'
  | 'join'
  /** Gives the station's account a new passkey or, inside `watchful up`, the station a new password. */
  | 'newProof'
  /** Sets a flashed hub's first password. */
  | 'claim'
  /** Has the station accept the passkey that is signed in. */
  | 'trust'
  /** Nothing, until someone signs in: this cloud makes no new accounts. */
  | 'signIn';

interface Outputs {
  newChallenge: { challenge: string };
  /** `moves` is true if the station will leave an account, which ends its connections. */
  lookUpCode: { use: CodeUse; station: string; own: boolean; moves: boolean; passkeys: string[] };
  describeAccount: Account;
  newNonce: { nonce: string };
  openBrowser: { keys: { station: string; key: string; expiresMs: number }[] };
}

export type AccountCall = keyof typeof accountInputs;
export type AccountInput<Name extends AccountCall> = z.output<(typeof accountInputs)[Name]>;
export type AccountOutput<Name extends AccountCall> = Name extends keyof Outputs ? Outputs[Name] : unknown;

// What the owner can approve, and how they prove that they did.
import { z } from 'zod';
import { Bytes, Id, Name } from './fields.ts';
import { AGENT_LEVELS } from './levels.ts';
import { LIMITS } from './limits.ts';

export const DAY_MS = 86_400_000;
export const CONNECTION_MS = 90 * DAY_MS;
export const SESSION_MS = 30 * DAY_MS;
/** The owner is warned this long before a connection ends. */
export const WARNING_MS = 7 * DAY_MS;
export const MOST_PASSKEYS = 20;
/** How many stations one account has at most, and so one approval covers. */
export const MOST_STATIONS = 32;
const SHORTEST_PASSWORD = 10;

export const Password = z.string().normalize('NFKC').max(256);
export const NewPassword = Password.min(SHORTEST_PASSWORD, `is shorter than ${SHORTEST_PASSWORD} characters`);
export const Code = z.string().max(64);
export const Nonce = z.string().max(128);

/** Names a device, a passkey or a pairing. A passkey's id can be this long. */
export const AccessId = z.base64url().min(1).max(1366);

/** `publicKey` is a COSE key. */
export const Passkey = z.object({ id: AccessId, publicKey: z.base64url().max(2048), name: Name });
export type Passkey = z.output<typeof Passkey>;

/** WebAuthn's answer to a challenge. */
export const Assertion = z.object({
  id: AccessId,
  response: z.object({
    clientDataJSON: z.base64url().max(4096),
    authenticatorData: z.base64url().max(4096),
    signature: z.base64url().max(4096),
  }),
});
export type Assertion = z.output<typeof Assertion>;

export const Approval = z.discriminatedUnion('proof', [
  z.object({
    proof: z.literal('passkey'),
    nonce: Nonce,
    commitments: z.array(Bytes).max(MOST_STATIONS),
    assertion: Assertion,
  }),
  /** Good only where no other party relays it: at the console, or through the cloud inside `watchful up`. */
  z.object({ proof: z.literal('password'), password: Password }),
]);
export type Approval = z.output<typeof Approval>;

/** A connection has the same id in the cloud and on each of its stations. */
export const GrantAction = z.object({
  type: z.literal('grant'),
  connection: AccessId.max(64),
  name: Name,
  level: z.enum(AGENT_LEVELS),
  cameras: z.array(Id).max(LIMITS.cameras),
});
export type GrantAction = z.output<typeof GrantAction>;

/** Lets a connection ask for terminal sessions. Each of those is approved apart. */
export const TerminalAction = GrantAction.pick({ connection: true, name: true }).extend({
  type: z.literal('terminal'),
});

/** `browserKey` is the public half, as SPKI, of the P-256 key that will sign each request. */
export const SessionAction = z.object({ type: z.literal('session'), name: Name, browserKey: z.base64url().max(256) });

/** What a station issues a key for. */
export const KeyAction = z.discriminatedUnion('type', [GrantAction, TerminalAction, SessionAction]);
export type KeyAction = z.output<typeof KeyAction>;

export const PasskeyAction = z.object({ type: z.literal('addPasskey'), passkey: Passkey });
export type PasskeyAction = z.output<typeof PasskeyAction>;

export const IssuedKey = z.object({ device: z.string().max(64), key: z.string().max(1024), expiresMs: z.int() });
export type IssuedKey = z.output<typeof IssuedKey>;

/** Pausing needs no proof and resuming does, so the two times are kept apart and only ever move forward. */
export interface Pause {
  pausedMs: number;
  resumedMs: number;
}

export function isPaused({ pausedMs, resumedMs }: Pause): boolean {
  return pausedMs > resumedMs;
}

export function isLoopback({ hostname }: URL): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}

// What a cloud and a station say to each other about access. None of it needs a key, so none of it gives any
// access without the owner's proof.
import { z } from 'zod';
import { Bytes, Id, Name, Nothing } from './fields.ts';
import {
  AccessId,
  Approval,
  Code,
  IssuedKey,
  KeyAction,
  MOST_PASSKEYS,
  NewPassword,
  Nonce,
  Passkey,
  PasskeyAction,
  Password,
} from './grant.ts';
import { LIMITS } from './limits.ts';

/** The latest this many are exchanged. */
export const MOST_TOMBSTONES = 2000;
const Tombstones = z.array(AccessId).max(MOST_TOMBSTONES);
const Ms = z.int().min(0).max(8.64e15);
const Hash = z.base64url().length(43);

/** A station's side of things, which the cloud mirrors. */
export const AccessState = z.object({
  /** The id of the pairing that the station holds with this cloud. */
  pairing: Id.optional(),
  /** A flashed hub is not, until its claim code has been used. */
  claimed: z.boolean().default(true),
  /** A code that the owner may be about to type. */
  codeHash: Hash.optional(),
  tombstones: Tombstones,
  pausedMs: Ms,
  resumedMs: Ms,
  passkeys: z.array(AccessId).max(MOST_PASSKEYS),
  connections: z
    .array(
      z.object({
        id: AccessId.max(64),
        expiresMs: Ms,
        /** Agent keys are made on the station, and this is how the cloud learns of them. */
        agentKey: z.object({ name: Name, hash: Hash, key: IssuedKey.shape.key }).optional(),
      }),
    )
    .max(LIMITS.connections),
});
export type AccessState = z.output<typeof AccessState>;

/** An owner's request, in MessagePack, as the browser signed it. */
export const SignedRequest = z.object({ key: IssuedKey.shape.key, body: Bytes, signature: Bytes });
export type SignedRequest = z.output<typeof SignedRequest>;

export const SignedBody = z.object({ nonce: Nonce, id: Id, name: z.string().max(64), input: z.unknown() });
export type SignedBody = z.output<typeof SignedBody>;

export const OfferedCamera = z.object({ id: Id, name: Name, room: z.string().max(200) });
export type OfferedCamera = z.output<typeof OfferedCamera>;

/** The id of the passkey or password. It gets a tombstone when that is removed or changed. */
const Proven = z.object({ proof: AccessId });

export const accessToStation = {
  /** Each side takes in what the other has turned off or paused. */
  mergeAccess: { input: z.object({ tombstones: Tombstones, pausedMs: Ms }), output: AccessState },
  newNonce: { input: Nothing, output: z.object({ nonce: Nonce }) },
  /** For the consent page. */
  offerCameras: { input: Nothing, output: z.object({ cameras: z.array(OfferedCamera).max(LIMITS.cameras) }) },
  issueKey: {
    input: z.object({ action: KeyAction, approval: Approval }),
    output: IssuedKey,
  },
  pinPasskey: { input: z.object({ action: PasskeyAction, approval: Approval }), output: Nothing },
  signedRequest: { input: SignedRequest, output: z.unknown() },
  pair: {
    input: z.object({ code: Code, origin: z.url().max(300), passkeys: z.array(Passkey).min(1).max(MOST_PASSKEYS) }),
    output: z.object({ pairing: Id }),
  },
  /** A way in for an owner who has none yet, or has lost theirs. */
  enrol: {
    input: z.object({ code: Code, passkey: Passkey.optional(), password: NewPassword.optional() }),
    output: Proven,
  },
  checkPassword: { input: z.object({ password: Password }), output: Proven },
};

export const accessToCloud = {
  /** Answered once the cloud has merged. */
  accessChanged: { input: Nothing, output: Nothing },
};

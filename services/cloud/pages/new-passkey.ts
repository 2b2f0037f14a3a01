import { base64URLStringToBuffer, bufferToBase64URLString, startRegistration } from '@simplewebauthn/browser';
import type { Passkey } from '../../../firmware/protocol/grant.ts';
import { browserName } from '../../../firmware/protocol/grant-browser-name.ts';

/** In WebAuthn's authenticator data, the credential's id starts here, and its public key follows. */
const ID_OFFSET = 55;
/** EdDSA, ES256 and RS256. */
const ALGORITHMS = [-8, -7, -257];

const random = (): string => bufferToBase64URLString(crypto.getRandomValues(new Uint8Array(16)).buffer);

/** `home` is what the owner's password manager lists it under. */
export async function newPasskey(home: string): Promise<Passkey> {
  const { id, response } = await startRegistration({
    optionsJSON: {
      // Nothing is attested, so no server needs to choose the challenge. A code or another passkey is the proof.
      challenge: random(),
      rp: { name: 'Watchful' },
      user: { id: random(), name: home, displayName: home },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ alg, type: 'public-key' })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    },
  });
  if (!response.authenticatorData) throw new Error('This browser is too old to make a passkey. Update it.');
  const key = base64URLStringToBuffer(response.authenticatorData).slice(
    ID_OFFSET + base64URLStringToBuffer(id).byteLength,
  );
  return { id, publicKey: bufferToBase64URLString(key), name: browserName() };
}

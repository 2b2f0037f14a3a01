// A passkey without a browser, which will also sign what no browser would.
import { generateKeyPairSync, hash, randomBytes, sign } from 'node:crypto';
import { challengeOver, commitmentTo } from '../../firmware/protocol/grant-challenge.ts';

const text = (bytes) => Buffer.from(bytes).toString('base64url');
const PRESENT_AND_VERIFIED = 0b101;

export function softwarePasskey(name = 'Test key') {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  // COSE: {kty: OKP, alg: EdDSA, crv: Ed25519, x: the 32 bytes that follow}
  const cose = [
    Buffer.from('a4010103272006215820', 'hex'),
    publicKey.export({ format: 'der', type: 'spki' }).subarray(-32),
  ];
  const passkey = { id: text(randomBytes(16)), publicKey: text(Buffer.concat(cose)), name };

  function assert(challenge, origin, { flags = PRESENT_AND_VERIFIED, party = new URL(origin).hostname } = {}) {
    const client = JSON.stringify({ type: 'webauthn.get', challenge, origin });
    const data = Buffer.concat([hash('sha256', party, 'buffer'), Buffer.from([flags, 0, 0, 0, 0])]);
    const signature = sign(null, Buffer.concat([data, hash('sha256', client, 'buffer')]), privateKey);
    return {
      id: passkey.id,
      response: { clientDataJSON: text(client), authenticatorData: text(data), signature: text(signature) },
    };
  }

  /** `asks` holds a station, its nonce and an action for each station. */
  async function approve(asks, origin, oddities = {}) {
    const commitments = await Promise.all(
      asks.map(({ station, nonce, action }) => commitmentTo(station, nonce, action)),
    );
    return { commitments, assertion: assert(text(await challengeOver(commitments)), origin, oddities) };
  }
  return { passkey, assert, approve };
}

import { randomBytes } from 'node:crypto';
import type { WebSocket } from 'ws';
import { HANDSHAKE_MS, isProofGood, LINK_VERSION, Proof, REFUSED } from '../../../firmware/protocol/link-handshake.ts';

function readProof(text: string, nonce: string): Proof | undefined {
  try {
    const proof = Proof.parse(JSON.parse(text));
    return isProofGood(proof, nonce) ? proof : undefined;
  } catch {
    return undefined;
  }
}

/** Challenges a hub that has just dialled, and calls `admit` only if it proves its key to this very cloud. */
export function challenge(
  socket: WebSocket,
  isOwnHost: (host: string) => boolean,
  admit: (proof: Proof) => void,
): void {
  const nonce = randomBytes(24).toString('base64url');
  const timer = setTimeout(() => socket.terminate(), HANDSHAKE_MS).unref();
  socket.once('message', (text) => {
    const proof = readProof(String(text), nonce);
    if (!proof) return socket.close(REFUSED, 'it did not accept the proof of identity');
    if (!isOwnHost(proof.host)) return socket.close(REFUSED, 'it goes by another name, so use its public address');
    clearTimeout(timer);
    admit(proof);
  });
  socket.send(JSON.stringify({ version: LINK_VERSION, nonce }));
}

// The owner carries the node's code to the hub, and it never crosses the network. Each side then proves that it knows
// the code, over the certificate and the password that it sees. A machine in the middle has another certificate, so
// the proofs that it can relay are worthless.
import { createHmac, pbkdf2Sync, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { Name } from './fields.ts';

/** A proof lets whoever receives it try codes offline. Fifty bits, stretched this much, put that out of reach. */
const STRETCH_ROUNDS = 10_000;

export const JoinRequest = z.object({ name: Name, proof: z.string().regex(/^[0-9a-f]{64}$/) });
export type JoinRequest = z.output<typeof JoinRequest>;

export interface JoinAttempt {
  id: string;
  /** The SHA-256 of the hub's certificate, in lower-case hex. */
  fingerprint: string;
  password: string;
}

/** `code` is in its plain form: ten characters, without the dash. */
export function joinProofs(code: string, { id, fingerprint, password }: JoinAttempt): { node: string; hub: string } {
  const key = pbkdf2Sync(code, id, STRETCH_ROUNDS, 32, 'sha256');
  const prove = (side: string) => createHmac('sha256', key).update(`${side} ${fingerprint} ${password}`).digest('hex');
  return { node: prove('node'), hub: prove('hub') };
}

export function sameSecret(a: string, b: string): boolean {
  const [first, second] = [Buffer.from(a), Buffer.from(b)];
  return first.length === second.length && timingSafeEqual(first, second);
}

export function fingerprintOf({ fingerprint256 }: { fingerprint256: string }): string {
  return fingerprint256.replaceAll(':', '').toLowerCase();
}

// How a hub proves to a cloud which station it is. These three messages open every link, as JSON text.
import { createHash, createPublicKey, verify } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { Name, TimeZone } from './fields.ts';

export const LINK_PATH = '/link';
export const LINK_VERSION = 1;
export const HANDSHAKE_MS = 30_000;
/** The WebSocket close code with which a cloud turns a hub away. The reason is written for the owner. */
export const REFUSED = 4003;

/** Cloud to hub. */
export const Challenge = z.object({ version: z.number(), nonce: z.base64url().min(22).max(128) });

/** Checking a zone takes tens of kilobytes that are slow to be freed, and thousands of hubs can dial at once. */
const checkedZones = new LRUCache<string, boolean>({
  max: 1000,
  memoMethod: (zone) => TimeZone.safeParse(zone).success,
});
const Zone = z
  .string()
  .max(64)
  .regex(/^\S+$/)
  .refine((zone) => checkedZones.memo(zone.slice(0, 64)), 'is not a time zone');

export const StationDetails = z.object({ name: Name, timezone: Zone });
export type StationDetails = z.output<typeof StationDetails>;

/** Hub to cloud. `host` is the host name that the hub dialled, so that one cloud cannot pass the proof on to another. */
export const Proof = StationDetails.extend({
  publicKey: z.base64url().length(43),
  host: z.string().max(255),
  signature: z.base64url().length(86),
});
export type Proof = z.output<typeof Proof>;

/** Cloud to hub. Links in answers and alerts begin with `publicUrl`. */
export const Welcome = z.object({ publicUrl: z.url({ protocol: /^https?$/ }).max(300) });

/** A station's Ed25519 key pair. */
export interface LinkIdentity {
  /** The 32 raw bytes. */
  publicKey: Uint8Array;
  sign(bytes: Uint8Array): Uint8Array;
}

export function stationIdOf(publicKey: Uint8Array): string {
  return createHash('sha256').update(publicKey).digest('hex').slice(0, 12);
}

/** What the hub signs. The prefix keeps the signature from meaning anything elsewhere. */
export function challengeBytes(host: string, nonce: string): Uint8Array {
  return Buffer.from(`watchful link ${LINK_VERSION}\n${host}\n${nonce}`);
}

export function isProofGood({ publicKey, host, signature }: Proof, nonce: string): boolean {
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: publicKey } });
  return verify(null, challengeBytes(host, nonce), key, Buffer.from(signature, 'base64url'));
}

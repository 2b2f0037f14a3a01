import { hash, randomBytes } from 'node:crypto';

export const AGENT_KEY_PREFIX = 'wak_';

/** Hexadecimal, so that a command line never takes one for an option. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** What is stored in place of a token. Tokens are random, so a fast hash is enough. */
export function hashOf(secret: string): string {
  return hash('sha256', secret, 'base64url');
}

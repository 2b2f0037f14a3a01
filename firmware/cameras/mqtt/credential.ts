import { hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { sameSecret } from '../../protocol/node-join.ts';
import type { Login } from './session.ts';

export const Credential = z.object({
  username: z.string(),
  /** Passwords are random, so a plain hash is enough. */
  passwordHash: z.string(),
  /** Whether it also works without TLS. */
  plain: z.boolean(),
});
export type Credential = z.output<typeof Credential>;

/** Short and alphanumeric, because some firmwares cut a password at 32 characters or pass it through a shell. */
export function newPassword(): string {
  return randomBytes(12).toString('hex');
}

export function credentialFor(username: string, password: string, plain: boolean): Credential {
  return { username, passwordHash: hash('sha256', password), plain };
}

export function opens({ username, passwordHash, plain }: Credential, login: Login): boolean {
  return (
    login.username === username &&
    (plain || login.peer.secure) &&
    sameSecret(hash('sha256', login.password), passwordHash)
  );
}

import { createCipheriv, createDecipheriv, createSecretKey, hkdfSync, type KeyObject, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';

const IV_BYTES = 12;
const TAG_BYTES = 16;
const SHORTEST_SECRET = 32;

/** Encrypts what the cloud has to be able to read again. Its one secret is never in the database. */
export class Secrets {
  readonly #secret: string;
  readonly #key: KeyObject;

  constructor(secret: string, purpose = 'stored secrets') {
    if (secret.length < SHORTEST_SECRET) {
      throw new WatchfulError(
        'invalid',
        `The cloud's secret is shorter than ${SHORTEST_SECRET} characters. Make one with: openssl rand -hex 32`,
      );
    }
    this.#secret = secret;
    this.#key = createSecretKey(this.derive(purpose));
  }

  /** 32 bytes that are the same on every replica and after every restart. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.#secret, 'watchful cloud', purpose, 32));
  }

  /** What is sealed for one purpose cannot be opened for another. */
  for(purpose: string): Secrets {
    return new Secrets(this.#secret, purpose);
  }

  /** AES-256-GCM, as base64url. */
  seal(text: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#key, iv);
    return Buffer.concat([iv, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64url');
  }

  /** Throws if the text was altered, or sealed under another secret. */
  open(sealed: string): string {
    const bytes = Buffer.from(sealed, 'base64url');
    const iv = bytes.subarray(0, IV_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', this.#key, iv, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }

  /** The JSON in a token that this cloud sealed and handed out. Anything else gives nothing. */
  read<Value>(token: string): Value | undefined {
    try {
      return JSON.parse(this.open(token));
    } catch {
      return undefined;
    }
  }
}

/** The secret of a cloud that was given none: `cloud.secret` in its data folder, made on the first start. */
export function secretOfFolder(dataFolder: string): string {
  const path = join(dataFolder, 'cloud.secret');
  if (!existsSync(path)) writeFileAtomic.sync(path, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600 });
  return readFileSync(path, 'utf8').trim();
}

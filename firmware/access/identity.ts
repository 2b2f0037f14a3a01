import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, randomBytes, sign } from 'node:crypto';
import { SignJWT } from 'jose/jwt/sign';
import { jwtVerify } from 'jose/jwt/verify';
import { LRUCache } from 'lru-cache';
import { type LinkIdentity, stationIdOf } from '../protocol/link-handshake.ts';
import type { Database } from '../system/database.ts';

interface Secrets {
  privateKey: Uint8Array;
  keySecret: Uint8Array;
}

function secretsOf(db: Database): Secrets {
  const stored = db.get<Secrets>('SELECT private_key AS privateKey, key_secret AS keySecret FROM station');
  if (stored) return stored;
  const privateKey = generateKeyPairSync('ed25519').privateKey.export({ format: 'der', type: 'pkcs8' });
  const keySecret = randomBytes(32);
  db.run('INSERT INTO station (private_key, key_secret) VALUES (?, ?)', privateKey, keySecret);
  return { privateKey, keySecret };
}

/** Who the station is, and the keys that it issues. A station key only names a device: the row holds the rights. */
export class Identity implements LinkIdentity {
  readonly station: string;
  readonly publicKey: Uint8Array;
  readonly #privateKey: KeyObject;
  readonly #keySecret: Uint8Array;
  readonly #verified = new LRUCache<string, string>({ max: 500 });

  constructor(db: Database) {
    const { privateKey, keySecret } = secretsOf(db);
    this.#privateKey = createPrivateKey({ key: Buffer.from(privateKey), format: 'der', type: 'pkcs8' });
    this.#keySecret = keySecret;
    this.publicKey = Buffer.from(createPublicKey(this.#privateKey).export({ format: 'jwk' }).x ?? '', 'base64url');
    this.station = stationIdOf(this.publicKey);
  }

  sign(bytes: Uint8Array): Uint8Array {
    return sign(null, bytes, this.#privateKey);
  }

  keyFor(device: string): Promise<string> {
    return new SignJWT({ iss: this.station, sub: device }).setProtectedHeader({ alg: 'HS256' }).sign(this.#keySecret);
  }

  /** The id of the device that a key names, if this station issued it. */
  async deviceOf(key: string): Promise<string | undefined> {
    const known = this.#verified.get(key);
    if (known) return known;
    const token = await jwtVerify(key, this.#keySecret, { algorithms: ['HS256'] }).catch(() => undefined);
    if (token?.payload.sub) this.#verified.set(key, token.payload.sub);
    return token?.payload.sub;
  }
}

import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { plainCode } from '../protocol/grant-codes.ts';
import { hashOf } from '../protocol/grant-secrets.ts';
import type { Database } from '../system/database.ts';

/** Stands for the password where a device notes what approved it. No passkey's id holds a space. */
export const BY_PASSWORD = 'the password';

/** The lightest on memory (16 MiB) of the scrypt costs that OWASP lists. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

function stretch(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password, salt, 32, COST, (error, key) => (error ? reject(error) : resolve(key))),
  );
}

/** The station's password, and the claim code with which a flashed hub gets its first. */
export class StationPassword {
  readonly #db: Database;
  readonly #claimFile: string;

  constructor(db: Database, dataFolder: string) {
    this.#db = db;
    this.#claimFile = join(dataFolder, 'claim-code');
  }

  #stored(): string | undefined {
    return this.#db.get<{ password: string | null }>('SELECT password FROM station')?.password ?? undefined;
  }

  /** Changes with the password, and says nothing about it. */
  get id(): string | undefined {
    const salt = this.#stored()?.split(':')[0];
    return salt && hashOf(salt);
  }

  get isSet(): boolean {
    return this.#stored() !== undefined;
  }

  /** A hub that was not flashed has no claim code, and belongs to whoever runs it. */
  get claimed(): boolean {
    return this.isSet || !existsSync(this.#claimFile);
  }

  isClaimCode(typed: string): boolean {
    if (this.claimed) return false;
    const code = plainCode(readFileSync(this.#claimFile, 'utf8'));
    return code !== '' && hashOf(code) === hashOf(plainCode(typed));
  }

  async matches(password: string): Promise<boolean> {
    const [salt, hash] = this.#stored()?.split(':') ?? [];
    return !!salt && !!hash && timingSafeEqual(await stretch(password, salt), Buffer.from(hash, 'hex'));
  }

  async set(password: string): Promise<void> {
    const salt = randomBytes(16).toString('hex');
    this.#db.run('UPDATE station SET password = ?', `${salt}:${(await stretch(password, salt)).toString('hex')}`);
    rmSync(this.#claimFile, { force: true });
  }
}

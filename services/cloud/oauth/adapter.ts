// oidc-provider's storage. A token is kept only as its hash, and all else is encrypted.
import { type Adapter, type AdapterPayload, errors } from 'oidc-provider';
import { DAY_MS } from '../../../firmware/protocol/grant.ts';
import { hashOf } from '../../../firmware/protocol/grant-secrets.ts';
import { ACCESS_CHANGED } from '../access/bearers.ts';
import { endConnection } from '../access/endings.ts';
import type { AccessParts } from '../access/parts.ts';
import type { Secrets } from '../storage/secrets.ts';

/** Clients refresh from several processes at once. For this long, a used refresh token gives the same successor. */
export const GRACE_MS = 60_000;
/** Anyone can register, so a client that no owner has let in is forgotten. */
const UNUSED_CLIENT_MS = 30 * DAY_MS;
const MOST_UNUSED_CLIENTS = 5000;
const NEVER_MS = 8e15;
const TOKENS = ['AccessToken', 'RefreshToken', 'AuthorizationCode'];

export async function keepClient({ db }: AccessParts, id: string): Promise<void> {
  const client = db.updateTable('records').where('model', '=', 'Client').where('hash', '=', hashOf(id));
  await client.set({ expires_ms: NEVER_MS }).execute();
}

async function forgetOldestUnusedClients({ db }: AccessParts): Promise<void> {
  const unused = db
    .selectFrom('records')
    .select('expires_ms')
    .where('model', '=', 'Client')
    .where('expires_ms', '<', NEVER_MS);
  const lastKept = unused.orderBy('expires_ms', 'desc').limit(1).offset(MOST_UNUSED_CLIENTS);
  await db.deleteFrom('records').where('model', '=', 'Client').where('expires_ms', '<=', lastKept).execute();
}

export class Records implements Adapter {
  readonly #parts: AccessParts;
  readonly #model: string;
  readonly #secrets: Secrets;

  constructor(parts: AccessParts, model: string) {
    this.#parts = parts;
    this.#model = model;
    this.#secrets = parts.secrets.for('oauth records');
  }

  async upsert(id: string, payload: AdapterPayload, expiresInS?: number): Promise<void> {
    // The owner's session is the cloud's own cookie, and each authorization asks again.
    if (this.#model === 'Session') return;
    const fields = {
      sealed: this.#secrets.seal(
        JSON.stringify(TOKENS.includes(this.#model) ? { ...payload, jti: undefined } : payload),
      ),
      connection: this.#model === 'Grant' ? id : payload.grantId,
      alias: payload.userCode && hashOf(payload.userCode),
      expires_ms: this.#parts.clock() + (expiresInS === undefined ? UNUSED_CLIENT_MS : expiresInS * 1000),
    };
    await this.#parts.db
      .insertInto('records')
      .values({ model: this.#model, hash: hashOf(id), ...fields })
      .onConflict((conflict) => conflict.columns(['model', 'hash']).doUpdateSet(fields))
      .execute();
    if (this.#model === 'Client') await forgetOldestUnusedClients(this.#parts);
  }

  async #read(column: 'hash' | 'alias', value: string): Promise<AdapterPayload | undefined> {
    const nowMs = this.#parts.clock();
    const row = await this.#parts.db
      .selectFrom('records')
      .select(['sealed', 'consumed_ms'])
      .where('model', '=', this.#model)
      .where(column, '=', hashOf(value))
      // A device that polls too late is told `expired_token`, which needs its code.
      .where('expires_ms', '>', this.#model === 'DeviceCode' ? 0 : nowMs)
      .executeTakeFirst();
    if (!row) return undefined;
    const payload = JSON.parse(this.#secrets.open(row.sealed));
    const inGrace = this.#model === 'RefreshToken' && nowMs - (row.consumed_ms ?? 0) < GRACE_MS;
    return row.consumed_ms === null || inGrace ? payload : { ...payload, consumed: true };
  }

  async find(id: string): Promise<AdapterPayload | undefined> {
    const payload = await this.#read('hash', id);
    return payload && TOKENS.includes(this.#model) ? { ...payload, jti: id } : payload;
  }

  findByUserCode(userCode: string): Promise<AdapterPayload | undefined> {
    return this.#read('alias', userCode);
  }

  async findByUid(): Promise<undefined> {}

  async consume(id: string): Promise<void> {
    const { numUpdatedRows } = await this.#parts.db
      .updateTable('records')
      .set({ consumed_ms: this.#parts.clock() })
      .where('model', '=', this.#model)
      .where('hash', '=', hashOf(id))
      .where('consumed_ms', 'is', null)
      .executeTakeFirst();
    // Two requests can both find a code unused. Only one gets here first.
    if (numUpdatedRows === 0n && this.#model !== 'RefreshToken') throw new errors.InvalidGrant('already used');
  }

  /** A grant has its connection's id, and the two end together. */
  async destroy(id: string): Promise<void> {
    const { db, bus, mirror } = this.#parts;
    if (this.#model === 'Grant') return mirror.tell(await endConnection(this.#parts, id));
    const record = db.deleteFrom('records').where('model', '=', this.#model).where('hash', '=', hashOf(id));
    const deleted = await record.returning('connection').executeTakeFirst();
    const connection = deleted?.connection && (await this.#parts.connections.find(deleted.connection));
    if (connection) await bus.publish(ACCESS_CHANGED, connection.account);
  }

  /** Whenever oidc-provider asks for this, it destroys the grant too, which takes every token with it. */
  async revokeByGrantId(): Promise<void> {}
}

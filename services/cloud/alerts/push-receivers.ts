import { ECDH, hash, randomBytes, randomUUID } from 'node:crypto';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { DAY_MS } from '../../../firmware/protocol/grant.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import type { PushReceiver, PushSubscription } from '../../../firmware/protocol/push.ts';
import type { CloudParts } from '../parts.ts';
import type { Tables } from '../storage/database.ts';
import type { Secrets } from '../storage/secrets.ts';

type Parts = Pick<CloudParts, 'db' | 'secrets' | 'clock'>;
type Row = Tables['push_receivers'];

const INVITATION_MS = 7 * DAY_MS;

const newToken = (): string => randomBytes(24).toString('base64url');
const hashOf = (text: string): string => hash('sha256', text);

/** The browsers that get an account's alerts: the owner's, and those of the people whom the owner invited. */
export class PushReceivers {
  readonly #parts: Parts;
  readonly #secrets: Secrets;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#secrets = parts.secrets.for('push subscriptions');
  }

  get #rows() {
    return this.#parts.db.selectFrom('push_receivers').selectAll();
  }

  of(account: string): Promise<Row[]> {
    return this.#rows.where('account', '=', account).orderBy('role', 'desc').orderBy('name').execute();
  }

  byId(id: string): Promise<Row | undefined> {
    return this.#rows.where('id', '=', id).executeTakeFirst();
  }

  byToken(token: string): Promise<Row | undefined> {
    return this.#rows.where('token_hash', '=', hashOf(token)).where('invited_until_ms', 'is', null).executeTakeFirst();
  }

  open(sealed: string): PushSubscription {
    return JSON.parse(this.#secrets.open(sealed));
  }

  describe(row: Row): PushReceiver {
    const { id, role, name, invited_until_ms: untilMs } = row;
    const joined = row.subscription ? 'on' : 'lost';
    const invited = (untilMs ?? 0) > this.#parts.clock() ? 'invited' : 'invitation_ended';
    const state = untilMs === null ? joined : invited;
    return {
      id,
      role,
      name,
      state,
      lastSentMs: row.last_sent_ms ?? undefined,
      lastFailure: row.last_failure ?? undefined,
    };
  }

  async invite(
    account: string,
    role: Row['role'],
    name: string,
  ): Promise<{ id: string; invitation: string; endsMs: number }> {
    if ((await this.of(account)).length >= LIMITS.pushReceivers) {
      throw new WatchfulError('limit', `Alerts can go to ${LIMITS.pushReceivers} browsers. Remove one first.`);
    }
    const [id, invitation, endsMs] = [randomUUID(), newToken(), this.#parts.clock() + INVITATION_MS];
    const row = { id, account, role, name, token_hash: hashOf(invitation), invited_until_ms: endsMs };
    await this.#parts.db.insertInto('push_receivers').values(row).execute();
    return { id, invitation, endsMs };
  }

  /** Takes up an invitation, which works once. The token that it returns is the browser's own from then on. */
  async join(invitation: string, subscription: PushSubscription): Promise<{ id: string; name: string; token: string }> {
    const token = newToken();
    const row = await this.#parts.db
      .updateTable('push_receivers')
      .set({ token_hash: hashOf(token), invited_until_ms: null })
      .where('token_hash', '=', hashOf(invitation))
      .where('invited_until_ms', '>', this.#parts.clock())
      .returningAll()
      .executeTakeFirst();
    if (!row)
      throw new WatchfulError(
        'not_found',
        'This invitation was used, withdrawn or is over a week old. Ask for a new one.',
      );
    await this.subscribe(row, subscription);
    return { id: row.id, name: row.name, token };
  }

  /** A browser that is listed twice would get each alert twice, so its earlier entry goes. */
  async subscribe({ id, account }: Row, subscription: PushSubscription): Promise<void> {
    const endpoint_hash = hashOf(subscription.endpoint);
    const change = {
      subscription: this.#secrets.seal(JSON.stringify(subscription)),
      endpoint_hash,
      last_failure: null,
    };
    await this.#parts.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('push_receivers')
        .where('account', '=', account)
        .where('endpoint_hash', '=', endpoint_hash)
        .where('id', '!=', id)
        .execute();
      await db.updateTable('push_receivers').set(change).where('id', '=', id).execute();
    });
  }

  async remove({ id }: Row): Promise<void> {
    await this.#parts.db.deleteFrom('push_receivers').where('id', '=', id).execute();
  }
}

/** A key that nothing can be encrypted for would fail each alert, so it is refused at the start. */
export function isUsable({ keys }: PushSubscription): boolean {
  try {
    return Boolean(ECDH.convertKey(keys.p256dh, 'prime256v1', 'base64url'));
  } catch {
    return false;
  }
}

import { createHmac, randomBytes } from 'node:crypto';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import type { AlertNotice } from '../../../firmware/protocol/requests-alerts.ts';
import type { CloudParts } from '../parts.ts';
import type { Tables } from '../storage/database.ts';
import type { Secrets } from '../storage/secrets.ts';
import { type Courier, deliveryColumns, type Post } from './courier.ts';
import { checkAddress, type GuardOptions } from './guarded-request.ts';

type Parts = Pick<CloudParts, 'db' | 'secrets' | 'clock'>;

export function webhookAddress(typed: string): URL {
  const url = URL.parse(typed);
  if (url?.protocol !== 'https:')
    throw new WatchfulError('invalid', 'A webhook needs a whole https address, such as https://example.com/alerts.');
  url.hash = '';
  return url;
}

export class Webhooks {
  readonly #parts: Parts;
  readonly #courier: Courier;
  readonly #guard: GuardOptions;
  readonly #secrets: Secrets;

  constructor(parts: Parts, courier: Courier, guard: GuardOptions) {
    this.#parts = parts;
    this.#courier = courier;
    this.#guard = guard;
    this.#secrets = parts.secrets.for('webhooks');
  }

  #idOf(connection: string, url: URL): string {
    return createHmac('sha256', this.#secrets.derive('webhook ids')).update(`${connection} ${url}`).digest('hex');
  }

  #of(connection: string) {
    return this.#parts.db.selectFrom('webhooks').selectAll().where('connection', '=', connection);
  }

  /** An address that is already there keeps its secret. `found` says whether its host name could be resolved. */
  async subscribe(connection: string, url: URL): Promise<{ secret: string; found: boolean }> {
    const found = await checkAddress(url, this.#guard);
    const id = this.#idOf(connection, url);
    const secret = this.#secrets.seal(`whsec_${randomBytes(24).toString('hex')}`);
    const row = { id, connection, host: url.host, url: this.#secrets.seal(url.href), secret };
    for (let slot = 0; slot < LIMITS.webhooks; slot++) {
      await this.#parts.db
        .insertInto('webhooks')
        .values({ ...row, slot })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      const stored = await this.#of(connection).where('id', '=', id).executeTakeFirst();
      if (stored) return { secret: this.#secrets.open(stored.secret), found };
    }
    throw new WatchfulError(
      'limit',
      `A connection may have ${LIMITS.webhooks} webhooks. Remove one with "unsubscribe_alerts".`,
    );
  }

  /** Removes one of a connection's webhooks, or all. Returns how many there were. */
  async unsubscribe(connection: string, url?: URL): Promise<number> {
    const all = this.#parts.db.deleteFrom('webhooks').where('connection', '=', connection);
    const removed = await (url ? all.where('id', '=', this.#idOf(connection, url)) : all).executeTakeFirst();
    return Number(removed.numDeletedRows);
  }

  /** Resolves when every attempt has ended. `isStillAllowed` is asked before each. */
  async post(connection: string, notice: AlertNotice, isStillAllowed: () => Promise<boolean>): Promise<void> {
    const { db, clock } = this.#parts;
    const deliver = async ({ id }: Tables['webhooks']): Promise<void> => {
      const delivery = await this.#courier.deliver('webhook', id, async () => {
        const webhook = await this.#of(connection).where('id', '=', id).executeTakeFirst();
        return webhook && (await isStillAllowed()) ? this.#sign(webhook, JSON.stringify(notice)) : undefined;
      });
      if (delivery)
        await db.updateTable('webhooks').set(deliveryColumns(delivery, clock())).where('id', '=', id).execute();
    };
    await Promise.all((await this.#of(connection).execute()).map(deliver));
  }

  #sign({ url, secret }: Tables['webhooks'], body: string): Post {
    const timestamp = Math.floor(this.#parts.clock() / 1000);
    const signature = createHmac('sha256', this.#secrets.open(secret)).update(`${timestamp}.${body}`).digest('hex');
    const headers = {
      'Content-Type': 'application/json',
      'User-Agent': 'Watchful',
      'X-Watchful-Timestamp': timestamp,
      'X-Watchful-Signature': `sha256=${signature}`,
    };
    return { url: this.#secrets.open(url), headers, body };
  }
}

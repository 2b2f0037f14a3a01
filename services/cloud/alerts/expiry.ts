import { DAY_MS, WARNING_MS } from '../../../firmware/protocol/grant.ts';
import type { AlertParts } from './dispatch.ts';

/** Tells the owner, once, that a connection ends within a week. A warning that reached nobody is tried again. */
export async function warnOfExpiry({ db, access, push, clock }: AlertParts): Promise<void> {
  await db.deleteFrom('expiry_warnings').where('expires_ms', '<', clock()).execute();
  for (const { id, name, account, expiresMs } of await access.expiring(clock() + WARNING_MS)) {
    if (!(await push.receivers.of(account)).some(({ role, subscription }) => role === 'owner' && subscription))
      continue;
    const claim = db.insertInto('expiry_warnings').values({ connection: id, expires_ms: expiresMs });
    if (
      !(await claim
        .onConflict((conflict) => conflict.doNothing())
        .returning('connection')
        .executeTakeFirst())
    )
      continue;
    const days = Math.round((expiresMs - clock()) / DAY_MS);
    const title = `${name} loses access ${days > 1 ? `in ${days} days` : 'within two days'}`;
    const body = 'Its questions, standing requests and webhooks will stop. Renew it under Connected agents.';
    if (await push.toOwner(account, { title, body, path: '/app/agents' })) continue;
    await db.deleteFrom('expiry_warnings').where('connection', '=', id).execute();
  }
}

/** Nothing is posted for a connection that has ended. Its addresses and secrets go when its own row has gone. */
export async function forgetEndedWebhooks({ db }: AlertParts): Promise<void> {
  await db.deleteFrom('webhooks').where('connection', 'not in', db.selectFrom('connections').select('id')).execute();
}

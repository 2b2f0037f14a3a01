import { createECDH } from 'node:crypto';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import type { PushMessage, PushSubscription } from '../../../firmware/protocol/push.ts';
import type { CloudParts, OwnerNotice } from '../parts.ts';
import type { Tables } from '../storage/database.ts';
import { type Courier, type Delivery, deliveryColumns, type Post } from './courier.ts';
import { PushReceivers } from './push-receivers.ts';

type Parts = Pick<CloudParts, 'db' | 'secrets' | 'clock' | 'publicUrl'>;
type Receiver = Tables['push_receivers'];

/** How long a push service keeps a message for a phone that is switched off. */
const KEEP_S = 24 * 3600;
const BRIEF_KEEP_S = 60;
/** How a push service says that a subscription has ended. */
const GONE = [404, 410];

/** A message holds under 4 KB, and a character takes up to six bytes of JSON. */
function payloadOf(message: PushMessage): string {
  const cut = (text: string, length: number): string =>
    text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
  return JSON.stringify({ ...message, title: cut(message.title, 120), body: cut(message.body, 250) });
}

/** Web Push. Each message is encrypted for one browser, so the push service cannot read it. */
export class Push {
  readonly receivers: PushReceivers;
  readonly #parts: Parts;
  readonly #courier: Courier;
  readonly #vapid: { subject: string; publicKey: string; privateKey: string };

  constructor(parts: Parts, courier: Courier) {
    this.receivers = new PushReceivers(parts);
    this.#parts = parts;
    this.#courier = courier;
    const privateKey = parts.secrets.derive('web push');
    const pair = createECDH('prime256v1');
    pair.setPrivateKey(privateKey);
    // Push services want a contact, and Apple's refuses a local address as one.
    const subject = isAtHome(new URL(parts.publicUrl).hostname) ? 'mailto:watchful@example.com' : parts.publicUrl;
    this.#vapid = { subject, publicKey: pair.getPublicKey('base64url'), privateKey: privateKey.toString('base64url') };
  }

  /** A browser's `applicationServerKey`. */
  get publicKey(): string {
    return this.#vapid.publicKey;
  }

  /** Returns whether any of the owner's browsers was reached. */
  async toOwner(account: string, notice: OwnerNotice): Promise<boolean> {
    const own = (await this.receivers.of(account)).filter(({ role }) => role === 'owner');
    const deliveries = await Promise.all(own.map((receiver) => this.send(receiver, { kind: 'notice', ...notice })));
    return deliveries.some((delivery) => delivery && !delivery.failure);
  }

  /** Resolves with nothing if the receiver has no subscription, or was removed meanwhile. */
  async send(receiver: Receiver, message: PushMessage): Promise<Delivery | undefined> {
    const { id } = receiver;
    let used: string | null = null;
    const delivery = await this.#courier.deliver('push', id, async () => {
      used = (await this.receivers.byId(id))?.subscription ?? null;
      return used ? this.#encrypt(this.receivers.open(used), message) : undefined;
    });
    if (!delivery) return undefined;
    const isGone = GONE.includes(delivery.status ?? 0);
    const change = { ...deliveryColumns(delivery, this.#parts.clock()), ...(isGone && { subscription: null }) };
    const update = this.#parts.db
      .updateTable('push_receivers')
      .set(change)
      .where('id', '=', id)
      .where('subscription', '=', used);
    const { numUpdatedRows } = await update.executeTakeFirst();
    if (isGone && numUpdatedRows > 0n && receiver.role === 'member') await this.#reportLoss(receiver);
    return delivery;
  }

  /** Somebody whom the owner counts on would otherwise drop out unnoticed. */
  async #reportLoss({ account, name }: Receiver): Promise<void> {
    const body = 'Notifications were turned off on their phone. Invite them again.';
    await this.toOwner(account, { title: `${name} no longer gets alerts`, body, path: '/app/' });
  }

  async #encrypt(subscription: PushSubscription, message: PushMessage): Promise<Post> {
    const { generateRequestDetails } = await import('web-push');
    const urgency = message.kind === 'notice' && !message.brief ? 'normal' : 'high';
    const { headers, body } = generateRequestDetails(subscription, payloadOf(message), {
      vapidDetails: this.#vapid,
      TTL: message.brief ? BRIEF_KEEP_S : KEEP_S,
      urgency,
    });
    return { url: subscription.endpoint, headers, body };
  }
}

import { LRUCache } from 'lru-cache';
import { type AlertDelivery, type AlertNotice, HOUSEHOLD } from '../../../firmware/protocol/requests-alerts.ts';
import type { RateLimit } from '../http/rate-limit.ts';
import type { CloudAccess, CloudParts, Connection } from '../parts.ts';
import type { Household } from './household.ts';
import type { Push } from './push.ts';
import type { Webhooks } from './webhooks.ts';

export interface AlertParts extends CloudParts {
  access: CloudAccess;
  push: Push;
  webhooks: Webhooks;
  rateLimit: RateLimit;
}

export type DeliverAlert = (delivery: AlertDelivery, station: string) => Promise<Record<string, never>>;

export function tellConnection(
  { access, webhooks }: AlertParts,
  { id, name, paused }: Connection,
  station: string,
  notice: AlertNotice,
): Promise<void> {
  return webhooks.post(id, { ...notice, connection: name }, async () => {
    const now = await access.connection(id);
    return !paused && now !== undefined && !now.paused && now.stations.some((granted) => granted.id === station);
  });
}

/** Takes the alerts of the hubs' outboxes. One that is sent again after a broken link joins its first delivery. */
export function dispatcher(parts: AlertParts, household: Household): DeliverAlert {
  const recent = new LRUCache<string, Promise<void>>({ max: 5000 });

  async function deliver(delivery: AlertDelivery, station: string): Promise<void> {
    if (delivery.receiver === HOUSEHOLD) return household.tell(station, delivery);
    const connection = await parts.access.connectionOfDevice(station, delivery.receiver);
    if (connection) await tellConnection(parts, connection, station, delivery.notice);
  }

  return async (delivery, station) => {
    // A hub that was restored from a backup uses a sequence number again, for another alert.
    const key = `${station} ${delivery.receiver} ${delivery.sequence} ${delivery.notice.ts}`;
    const delivered = recent.get(key) ?? deliver(delivery, station);
    recent.set(key, delivered);
    try {
      await delivered;
      return {};
    } catch (error) {
      recent.delete(key);
      throw error;
    }
  };
}

import { type AlertParts, type DeliverAlert, dispatcher } from './dispatch.ts';
import { forgetEndedWebhooks, warnOfExpiry } from './expiry.ts';
import { Household } from './household.ts';
import { announceOutages } from './outages.ts';
import { servePush } from './push-routes.ts';

export interface AlertOptions {
  /** How long a station is away before people are told. Five minutes by default. */
  offlineAfterMs?: number;
  /** The wait before a failed delivery is tried once more. */
  retryAfterMs?: number;
  /** How often connections are checked for their end. */
  expiryCheckMs?: number;
}

/** Returns the handler of the link's `deliverAlert`. */
export function startAlerts(
  parts: AlertParts,
  { offlineAfterMs = 300_000, expiryCheckMs = 600_000 }: AlertOptions,
): DeliverAlert {
  const household = new Household(parts);
  servePush(parts, household);
  // After the cloud's own outage, the stations get time to dial again before any is called offline.
  const quietUntilMs = parts.clock() + offlineAfterMs * 0.4;
  parts.every(
    offlineAfterMs / 20,
    async () => parts.clock() >= quietUntilMs && announceOutages(parts, household, offlineAfterMs),
  );
  parts.every(expiryCheckMs, () => warnOfExpiry(parts));
  parts.every(expiryCheckMs, () => forgetEndedWebhooks(parts));
  return dispatcher(parts, household);
}

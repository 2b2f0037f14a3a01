import type { Handlers } from '../access/caller.ts';
import type { webhookRequests } from '../protocol/requests-webhooks.ts';

/** The station's part is its check and its activity log, which have both run by now. The cloud does the rest. */
export const webhookHandlers: Handlers<typeof webhookRequests> = {
  subscribeAlerts: () => ({}),
  unsubscribeAlerts: () => ({}),
};

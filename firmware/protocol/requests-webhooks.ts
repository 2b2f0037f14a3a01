// The cloud keeps webhooks and posts to them. The station is asked first, so that it checks the key and logs the call.
import { z } from 'zod';
import { Nothing } from './fields.ts';
import { LIMITS } from './limits.ts';
import { request } from './request.ts';

const Address = z.string().trim().min(1).max(2000);

export const webhookRequests = {
  subscribeAlerts: request({
    level: 'ask',
    tool: {
      name: 'subscribe_alerts',
      title: 'Send alerts to a webhook',
      description:
        'Has each new alert posted, as signed JSON, to an https address on the public internet. Returns the secret ' +
        `that signs them. A connection may have ${LIMITS.webhooks} addresses. With no server to receive them, use ` +
        '"list_alerts" instead.',
      effect: 'adds',
    },
    input: z.object({ url: Address.describe('The https address to post to.') }),
    output: Nothing,
  }),
  unsubscribeAlerts: request({
    level: 'ask',
    tool: {
      name: 'unsubscribe_alerts',
      title: 'Stop sending alerts to a webhook',
      description: "Stops posting alerts to one of this connection's addresses, or to all of them.",
      effect: 'removes',
    },
    input: z.object({
      url: Address.optional().describe('The address given to "subscribe_alerts". Leave out for all.'),
    }),
    output: Nothing,
  }),
};

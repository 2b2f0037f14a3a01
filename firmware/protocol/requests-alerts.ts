import { z } from 'zod';
import { Id, Nothing } from './fields.ts';
import { Alert, AlertKind } from './history.ts';
import { request } from './request.ts';

/** An alert as one receiver gets it: the body of a webhook, and an item of `list_alerts`. */
export const AlertNotice = z.object({
  type: z.literal('watchful.alert'),
  /** `<station id>:<sequence>`. Each receiver has its own sequence, so that no number hints at a hidden camera. */
  id: z.string(),
  station: z.object({ id: z.string(), name: z.string() }),
  ts: z.number(),
  time: z.string(),
  camera: z.string(),
  kind: AlertKind,
  severity: z.enum(['urgent', '']),
  headline: z.string(),
  detail: z.string(),
  link: z.string(),
  clip_available: z.boolean(),
  connection: z.string(),
});
export type AlertNotice = z.output<typeof AlertNotice>;

/** The receiver of alerts that go to people. Every other receiver is a connection's device id. */
export const HOUSEHOLD = 'household';

/** One entry of the hub's outbox. `alert` is the id that `acknowledgeAlert` takes, and is the same in each repeat. */
export const AlertDelivery = z.object({
  receiver: Id,
  sequence: z.number().int(),
  alert: z.string(),
  notice: AlertNotice,
});
export type AlertDelivery = z.output<typeof AlertDelivery>;

export const alertRequests = {
  listAlerts: request({
    level: 'ask',
    tool: {
      name: 'list_alerts',
      title: 'List alerts',
      description:
        'Lists alerts, oldest first: falls, callers at the door, standing requests that came true, and cameras that ' +
        'went quiet or recovered. Without "after" it gives the latest. To catch up, pass the id of the last alert you saw.',
      effect: 'reads',
    },
    input: z.object({
      after: z.string().trim().max(64).optional().describe('The id of the last alert already seen.'),
      limit: z.number().int().min(1).max(200).default(50),
    }),
    output: z.object({ alerts: z.array(AlertNotice), more: z.boolean() }),
  }),
  recentAlerts: request({
    level: 'owner',
    input: z.object({
      beforeMs: z.number().optional(),
      limit: z.number().int().min(1).max(200).default(50),
      /** Adds the latest falls that nobody has acknowledged, however many alerts came after them. */
      withWaitingFalls: z.boolean().optional(),
    }),
    output: z.object({ alerts: z.array(Alert) }),
  }),
  acknowledgeAlert: request({ level: 'owner', input: z.object({ id: Id }), output: Nothing }),
};

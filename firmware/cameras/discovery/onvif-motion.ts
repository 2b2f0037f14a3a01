import { z } from 'zod';

/** Makers name their topics freely: `CellMotionDetector/Motion`, `MotionAlarm`, `MyRuleDetector/PeopleDetect`… */
const MOVEMENT = /motion|people|person|human|vehicle|dogcat|visitor|\bPIR\b|FieldDetector|LineDetector/i;

/** The library turns an element with attributes into an object, with its text under `_`. */
export const Text = z.union([z.string(), z.object({ _: z.string() }).transform(({ _ }) => _)]);
const Item = z.object({ $: z.object({ Value: z.union([z.boolean(), z.number(), z.string()]) }) });
const Notification = z.object({
  topic: Text,
  message: z.object({ message: z.object({ data: z.object({ simpleItem: z.union([Item, z.array(Item)]) }) }) }),
});

/** What an ONVIF notification says of movement, if anything. A camera has several rules, each with its own state. */
export function readMovement(notification: unknown): { rule: string; on: boolean } | undefined {
  const { topic, message } = Notification.safeParse(notification).data ?? {};
  if (!topic || !message || !MOVEMENT.test(topic)) return undefined;
  const values = [message.message.data.simpleItem].flat().map(({ $ }) => String($.Value).toLowerCase());
  return { rule: topic, on: values.includes('true') || values.includes('1') };
}

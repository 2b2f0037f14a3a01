import { z } from 'zod';

/** Makers name their topics freely: `CellMotionDetector/Motion`, `MotionAlarm`, `MyRuleDetector/PeopleDetect`… */
const MOVEMENT = /motion|people|person|human|vehicle|dogcat|visitor|\bPIR\b|FieldDetector|LineDetector/i;

/** The library turns an element with attributes into an object, with its text under `_`. */
export const Text = z.union([z.string(), z.object({ _: z.string() }).transform(({ _ }) => _)]);
const Item = z.object({
  $: z.object({ Name: z.coerce.string(), Value: z.union([z.boolean(), z.number(), z.string()]) }),
});
const Items = z
  .object({ simpleItem: z.union([Item, z.array(Item)]) })
  .transform(({ simpleItem }) => [simpleItem].flat().map(({ $ }) => $));
const Message = z.object({
  $: z.object({ PropertyOperation: z.string().optional() }).optional(),
  source: Items.catch([]),
  key: Items.catch([]),
  data: Items.catch([]),
});
const Notification = z.object({ topic: Text, message: z.object({ message: Message }) });

export interface Movement {
  /** A camera has a state for each topic, source and object. Without one, it is something that happened in an instant. */
  state?: string;
  on: boolean;
}

/** What an ONVIF notification says of movement, if anything. */
export function readMovement(notification: unknown): Movement | undefined {
  const { topic, message } = Notification.safeParse(notification).data ?? {};
  if (!topic || !message || !MOVEMENT.test(topic)) return undefined;
  const { $, source, key, data } = message.message;
  // The items may come in any order.
  const state = [topic, ...[...source, ...key].map(({ Name, Value }) => `${Name}=${Value}`).sort()].join(' ');
  if ($?.PropertyOperation === 'Deleted') return { state, on: false };
  if (data.length === 0) return undefined;
  const values = data.filter(({ Name }) => Name !== 'ObjectId').map(({ Value }) => String(Value).toLowerCase());
  if (values.length === 0) return $?.PropertyOperation === 'Initialized' ? undefined : { on: true };
  return { state, on: values.includes('true') || values.includes('1') };
}

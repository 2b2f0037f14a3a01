// Reads a camera's Home Assistant discovery messages: one for each entity, or one for the whole device.
import { z } from 'zod';
import { readJson } from './payloads.ts';

/** From each of the hub's words to the payload that the camera sends for it. */
const Words = z.record(z.string(), z.string());

/** The topics that a camera has named, and any payloads of its own for them. */
export const Announced = z
  .object({ image: z.string(), motion: z.string(), presence: z.string(), motionWords: Words, presenceWords: Words })
  .partial();
export type Announced = z.output<typeof Announced>;

const ABBREVIATIONS = new Map(
  Object.entries({
    avty: 'availability',
    avty_t: 'availability_topic',
    cmps: 'components',
    dev_cla: 'device_class',
    p: 'platform',
    pl_avail: 'payload_available',
    pl_not_avail: 'payload_not_available',
    pl_off: 'payload_off',
    pl_on: 'payload_on',
    stat_t: 'state_topic',
    t: 'topic',
  }),
);

const InFull = z
  .record(z.string(), z.unknown())
  .transform((keys) =>
    Object.fromEntries(Object.entries(keys).map(([key, value]) => [ABBREVIATIONS.get(key) ?? key, value])),
  );
const Topic = z.string().min(1).max(256).optional();
const Payload = z
  .union([z.string().max(256), z.number(), z.boolean()])
  .transform(String)
  .optional();
const availabilityFields = { topic: Topic, payload_available: Payload, payload_not_available: Payload };
const Availability = InFull.pipe(z.object(availabilityFields));

const Entity = z.object({
  ...availabilityFields,
  '~': Topic,
  platform: z.string().optional(),
  device_class: z.string().nullish(),
  state_topic: Topic,
  payload_on: Payload,
  payload_off: Payload,
  availability_topic: Topic,
  availability: z.union([Availability, z.array(Availability)]).optional(),
});
const Message = InFull.pipe(z.looseObject({ components: z.record(z.string(), InFull).optional() }));

function wordsOf(words: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(words).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

function announcedBy(entity: z.output<typeof Entity>): Announced {
  const expand = (topic?: string) => topic?.replace(/^~|~$/, () => entity['~'] ?? '~');
  if (entity.device_class === 'motion') {
    const motion = expand(entity.state_topic);
    return motion ? { motion, motionWords: wordsOf({ on: entity.payload_on, off: entity.payload_off }) } : {};
  }
  const image = expand(entity.topic);
  if (!image || (entity.platform ?? 'camera') !== 'camera') return {};
  const [listed] = [entity.availability].flat();
  const presence = expand(entity.availability_topic ?? listed?.topic);
  const { payload_available: online, payload_not_available: offline } = { ...entity, ...listed };
  return { image, ...(presence && { presence, presenceWords: wordsOf({ online, offline }) }) };
}

/** What the message says of a camera and of a motion sensor. Any other entity adds nothing. */
export function readAnnouncement(payload: Buffer): Announced {
  const { components = { only: {} }, ...shared } = readJson(Message, payload) ?? {};
  const entities = Object.values(components).flatMap((own) => Entity.safeParse({ ...shared, ...own }).data ?? []);
  return Object.assign({}, ...entities.map(announcedBy));
}

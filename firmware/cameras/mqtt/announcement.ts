import { z } from 'zod';
import { readJson } from './payloads.ts';

/** The topics that a camera has named in its Home Assistant discovery messages. */
export const Announced = z.object({ image: z.string(), motion: z.string(), presence: z.string() }).partial();
export type Announced = z.output<typeof Announced>;

const Topic = z.string().min(1).max(256).optional();
const Availability = z.object({ topic: Topic, t: Topic });

/** Home Assistant takes each key in full or abbreviated. */
const Config = z.object({
  '~': Topic,
  topic: Topic,
  t: Topic,
  state_topic: Topic,
  stat_t: Topic,
  device_class: z.string().nullish(),
  dev_cla: z.string().nullish(),
  availability_topic: Topic,
  avty_t: Topic,
  availability: z.union([Availability, z.array(Availability)]).optional(),
  avty: z.union([Availability, z.array(Availability)]).optional(),
});

/** What a camera's or a motion sensor's discovery message adds. Any other message adds nothing. */
export function readAnnouncement(payload: Buffer): Announced {
  const config = readJson(Config, payload);
  if (!config) return {};
  const expand = (topic?: string) => topic?.replace(/^~|~$/, () => config['~'] ?? '~');
  if ((config.device_class ?? config.dev_cla) === 'motion') {
    const motion = expand(config.state_topic ?? config.stat_t);
    return motion ? { motion } : {};
  }
  const image = expand(config.topic ?? config.t);
  const [listed] = [config.availability ?? config.avty].flat();
  const presence = expand(config.availability_topic ?? config.avty_t ?? listed?.topic ?? listed?.t);
  return image ? { image, ...(presence && { presence }) } : {};
}

import { z } from 'zod';
import { Id, Nothing } from './fields.ts';
import { request } from './request.ts';

/** Something that went wrong on the station, and that the owner should know of. */
export const Trouble = z.object({ id: Id, atMs: z.number(), text: z.string() });
export type Trouble = z.output<typeof Trouble>;

/** Good once, for a minute, at the console. */
const Ticket = z.object({ ticket: z.string() });

export const systemRequests = {
  describeHealth: request({
    level: 'owner',
    input: Nothing,
    output: z.object({
      version: z.string(),
      nowMs: z.number(),
      startedMs: z.number(),
      /** False while the time is only counted on from when the station last ran. */
      clockIsSure: z.boolean(),
      /** `publicUrl` is empty while there is no cloud. */
      link: z.object({ online: z.boolean(), publicUrl: z.string(), problem: z.string().optional() }),
      troubles: z.array(Trouble),
    }),
  }),
  dismissTrouble: request({ level: 'owner', input: z.object({ id: Id }), output: Nothing }),
  /** A backup holds the station's secrets, so it never passes through a cloud. */
  prepareBackup: request({
    level: 'owner',
    atHome: true,
    input: z.object({ files: z.boolean().default(true) }),
    output: Ticket,
  }),
  prepareRestore: request({ level: 'owner', atHome: true, input: Nothing, output: Ticket }),
};

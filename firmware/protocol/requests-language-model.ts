import { z } from 'zod';
import { Nothing } from './fields.ts';
import { request } from './request.ts';

const Address = z
  .string()
  .trim()
  .max(400)
  .pipe(z.url({ protocol: /^https?$/, error: 'is not an address such as http://192.168.1.20:11434/v1' }))
  .transform((text) => new URL(text))
  .refine((url) => url.username + url.password + url.search === '', 'holds a login or a query. Give the key by itself')
  .transform(({ origin, pathname }) => origin + (pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1'));

/** The key is never given back. */
export const LanguageModelState = z.object({
  on: z.boolean(),
  address: z.string().optional(),
  model: z.string().optional(),
  hasKey: z.boolean(),
  describeMoments: z.boolean(),
  /** Why its latest answer could not be used. */
  problem: z.string().optional(),
  /** Pictures that it has not got to yet. */
  waiting: z.number(),
});
export type LanguageModelState = z.output<typeof LanguageModelState>;

export const languageModelRequests = {
  describeLanguageModel: request({ level: 'owner', input: Nothing, output: LanguageModelState }),
  /** Fails, and changes nothing, if the server cannot be reached or refuses the key. */
  setLanguageModel: request({
    level: 'owner',
    input: z.object({
      address: Address,
      /** May be left out if the server has only one. */
      model: z.string().trim().max(200).optional(),
      /** Left out, the stored key stays if the address is the same. '' removes it. */
      key: z
        .string()
        .trim()
        .max(2000)
        .regex(/^[!-~]*$/, 'holds a space or a character that no key has')
        .optional(),
      describeMoments: z.boolean().default(true),
    }),
    output: LanguageModelState,
  }),
  /** Shows the model two plain pictures, and fails with the reason unless it tells them apart. */
  tryLanguageModel: request({ level: 'owner', input: Nothing, output: z.object({ tookMs: z.number() }) }),
  turnOffLanguageModel: request({ level: 'owner', input: Nothing, output: LanguageModelState }),
};

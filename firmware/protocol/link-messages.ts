// Everything that a cloud and a hub may send each other over the link. Each message gets one reply.
import { z } from 'zod';
import { parseInput, WatchfulError } from './errors.ts';
import { Id, Nothing } from './fields.ts';
import { accessToCloud, accessToStation } from './grant-messages.ts';
import { StationDetails } from './link-handshake.ts';
import { AlertDelivery } from './requests-alerts.ts';

export type MessageFamily = Record<string, { input: z.ZodType; output: z.ZodType }>;

export const toStation = {
  /** A row of the request table, which the station checks against the key. */
  request: {
    input: z.object({ key: z.string().max(8192).optional(), name: z.string().max(64), input: z.unknown().optional() }),
    output: z.unknown(),
  },
  /** The cloud now relays for the station. `offlineSinceMs` is set if it had told people that the station was away. */
  serving: { input: z.object({ offlineSinceMs: z.number().positive().optional() }), output: Nothing },
  /** Someone in the household pressed the button on a fall's push notification. */
  acknowledgeFall: { input: z.object({ alert: Id }), output: Nothing },
  ...accessToStation,
} satisfies MessageFamily;

export const toCloud = {
  /** Answered only when every attempt to deliver it has ended. Until then the alert stays in the hub's outbox. */
  deliverAlert: { input: AlertDelivery, output: Nothing },
  describeStation: { input: StationDetails, output: Nothing },
  ...accessToCloud,
} satisfies MessageFamily;

/** Sends one message, and resolves with its reply. Rejects with a `WatchfulError`. */
export type SendMessage<Family extends MessageFamily> = <Name extends keyof Family & string>(
  name: Name,
  input: z.input<Family[Name]['input']>,
) => Promise<z.output<Family[Name]['output']>>;

/** `From` says who sent the message. In the cloud it is the station's id. */
export type MessageHandlers<Family extends MessageFamily, From = void> = {
  [Name in keyof Family]: (
    input: z.output<Family[Name]['input']>,
    from: From,
  ) => z.input<Family[Name]['output']> | Promise<z.input<Family[Name]['output']>>;
};

/** Checks a message from the other side, and hands it to its handler. */
export function handleMessage<Family extends MessageFamily, From>(
  family: Family,
  handlers: MessageHandlers<Family, From>,
  { name, input, from }: { name: string; input: unknown; from: From },
): unknown {
  const row = Object.hasOwn(family, name) ? family[name] : undefined;
  if (!row) throw new WatchfulError('not_found', 'The hub and the cloud are different versions. Update Watchful.');
  const handler = handlers[name] as (input: unknown, from: From) => unknown;
  return handler(parseInput(row.input, input, `The message ${name} is wrong`), from);
}

/** Gives types to a way of sending, and checks each reply, since neither side trusts the other. */
export function messageSender<Family extends MessageFamily>(
  family: Family,
  send: (name: string, input: unknown) => Promise<unknown>,
): SendMessage<Family> {
  return async (name, input) => {
    const output = family[name]?.output as Family[typeof name]['output'];
    return parseInput(output, await send(name, input), `The reply to ${name} is wrong`);
  };
}

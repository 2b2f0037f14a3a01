// Terminal sessions, as the station, the cloud and the app all see them.
import { z } from 'zod';
import { WatchfulError } from './errors.ts';
import { Name } from './fields.ts';

/** The owner reads this before approving, so it may hold nothing that hides or reorders text. */
const Sentence = z
  .string()
  .overwrite((text) => text.toWellFormed().replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' '))
  .trim()
  .max(500, 'is longer than 500 characters');
export const Reason = Sentence.min(1, 'is empty');

export const EndpointId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,79}$/u, 'is not one word of letters, digits and dashes, such as nas');

const Host = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((text) => text.replace(/^\[(.*)\]$/, '$1'))
  .refine(
    (text) => /^[a-z\d_][a-z\d_.-]{0,252}$/.test(text) || z.ipv6().safeParse(text).success,
    'is not a host name or an IP address, such as nas.local or 192.168.1.20',
  );

const Fingerprint = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/^sha256:/i, 'SHA256:').replace(/=$/, ''))
  .regex(/^SHA256:[A-Za-z\d+/]{43}$/, 'is not a fingerprint as "ssh-keygen -l" prints it, which begins with SHA256:');

export const EndpointFields = z.strictObject({
  label: Name.describe("The owner's name for the machine."),
  host: Host.describe('Its host name or IP address, as the station reaches it.'),
  port: z.coerce.number().int().min(1).max(65_535).describe('22 unless given.'),
  username: z
    .string()
    .trim()
    .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.@\\$-]{0,63}$/u, 'is not a user name'),
  description: Sentence.optional(),
  hostKey: Fingerprint.optional().describe(
    'The fingerprint that its host key must have. Without it, the key that the machine shows is pinned.',
  ),
});

/** An endpoint as it is asked for. Without `hostKey`, the key that the machine shows will be pinned. */
export const WantedEndpoint = z.object({ id: EndpointId, ...EndpointFields.shape });
export type WantedEndpoint = z.output<typeof WantedEndpoint>;

export const Endpoint = WantedEndpoint.extend({ hostKey: Fingerprint });
export type Endpoint = z.output<typeof Endpoint>;

export const EndpointChange = z.discriminatedUnion('action', [
  z.object({
    action: z.literal('create'),
    id: EndpointId.optional(),
    data: EndpointFields.partial({ label: true, port: true }),
  }),
  z.object({ action: z.literal('update'), id: Name, data: EndpointFields.partial() }),
  z.object({ action: z.literal('delete'), id: Name }),
]);
export type EndpointChange = z.output<typeof EndpointChange>;

/** `publicKey` is a line for `authorized_keys`. */
export const TerminalKey = z.object({ publicKey: z.string(), fingerprint: z.string(), createdMs: z.number() });
export type TerminalKey = z.output<typeof TerminalKey>;

export const SessionStatus = z.enum(['open', 'closed', 'errored']);
export type SessionStatus = z.output<typeof SessionStatus>;

export const TerminalSession = z.object({
  /** Begins with the station's id. */
  sessionId: z.string(),
  endpointId: z.string(),
  label: z.string(),
  /** The connection's name. */
  agent: z.string(),
  source: z.literal('mcp'),
  reason: z.string(),
  status: SessionStatus,
  /** Why it ended. */
  detail: z.string().optional(),
  createdAt: z.string(),
  endOffset: z.number(),
});
export type TerminalSession = z.output<typeof TerminalSession>;

/** Another client's session and one that never was get the same answer. */
export function noSuchSession(): WatchfulError {
  return new WatchfulError('not_found', 'There is no such session. List the sessions, or create one.');
}

/** What the owner's passkey signs. `before` is the endpoint that a change replaces. */
export const AskedAction = z.object({
  type: z.enum(['openTerminal', 'createEndpoint', 'updateEndpoint', 'deleteEndpoint']),
  ask: z.string(),
  agent: z.string(),
  endpoint: WantedEndpoint,
  before: Endpoint.optional(),
  reason: z.string().optional(),
});
export type AskedAction = z.output<typeof AskedAction>;

/** Something that waits for the owner's approval at `url`. */
export const Ask = z.object({ action: AskedAction, url: z.string(), leftMs: z.number() });
export type Ask = z.output<typeof Ask>;

export function noSuchAsk(): WatchfulError {
  return new WatchfulError('not_found', 'This request has lapsed, or was answered. The assistant can ask again.');
}

/** Names the station and the connection, so that any replica can find the ask. */
export function signPath(station: string, connection: string, ask: string): string {
  return `/sign/${station}-${connection}-${ask}`;
}

/** An MCP notification, for one client. */
export const TerminalNotice = z.object({
  method: z.enum(['output_available', 'session_status', 'approval_needed']),
  params: z.record(z.string(), z.union([z.string(), z.number()]).optional()),
});
export type TerminalNotice = z.output<typeof TerminalNotice>;

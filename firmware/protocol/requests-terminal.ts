import { z } from 'zod';
import { Bytes, Id, Name, Nothing } from './fields.ts';
import { Approval } from './grant.ts';
import { request } from './request.ts';
import {
  Ask,
  Endpoint,
  EndpointChange,
  Reason,
  SessionStatus,
  TerminalKey,
  TerminalNotice,
  TerminalSession,
} from './terminal.ts';
import { TERMINAL } from './terminal-limits.ts';

/** One MCP session of a connection. Each sees only the terminal sessions that it created. */
const Client = z.object({ client: Id });
/** `call` is the client's id for the tool call that waits. */
const Call = Client.extend({ call: z.string().max(128) });
const OwnSession = Client.extend({ sessionId: Id });
const Offset = z.int().min(0);

export const Keys = z.array(z.string()).min(1).max(1000);
export const Reading = z.object({
  afterOffset: Offset.default(0).describe('The "endOffset" of the last read. Offsets count bytes, and never change.'),
  limit: z.int().min(1).default(16_384).describe(`In bytes. One read gives at most ${TERMINAL.readBytes}.`),
  waitMs: z.int().min(0).max(TERMINAL.longestWaitMs).default(0).describe('Waits this long if nothing is new.'),
  plain: z.boolean().default(false).describe('Leaves out colours, cursor movements and carriage returns.'),
});

/** `missedBytes` were asked for and are no longer kept. */
const Stretch = z.object({ startOffset: Offset, endOffset: Offset, missedBytes: Offset, hasMore: z.boolean() });
const Ending = z.object({ status: SessionStatus, detail: z.string().optional() });

export const AskResult = z.object({ session: TerminalSession.optional(), endpoint: Endpoint.optional() });
export type AskResult = z.output<typeof AskResult>;

const forClients = { level: 'owner', terminal: true } as const;
const quietly = { ...forClients, quiet: true } as const;

export const terminalRequests = {
  listEndpoints: request({ ...forClients, input: Nothing, output: z.object({ endpoints: z.array(Endpoint) }) }),
  listTerminalKeys: request({ ...forClients, input: Nothing, output: z.object({ keys: z.array(TerminalKey) }) }),
  listTerminals: request({ ...forClients, input: Client, output: z.object({ sessions: z.array(TerminalSession) }) }),
  askForTerminal: request({ ...forClients, input: Call.extend({ endpointId: Name, reason: Reason }), output: Ask }),
  askForEndpoint: request({ ...forClients, input: Call.extend({ change: EndpointChange }), output: Ask }),
  /** Has no `result` while the ask still waits. Fails if it was refused, lapsed or could not be carried out. */
  awaitAsk: request({
    ...quietly,
    input: Client.extend({ ask: Id }),
    output: z.object({ result: AskResult.optional() }),
  }),
  withdrawAsk: request({ ...quietly, input: Call, output: Nothing }),
  describeAsk: request({ ...quietly, input: z.object({ ask: Id }), output: Ask }),
  /** Without `approval` it is a refusal, which needs no proof. */
  answerAsk: request({ ...quietly, input: z.object({ ask: Id, approval: Approval.optional() }), output: AskResult }),
  sendKeys: request({
    ...forClients,
    input: OwnSession.extend({ keys: Keys }),
    output: z.object({ endOffset: Offset }),
  }),
  /** `ctrl:c`, which has to get through to a client that has spent its calls on reading a flood. */
  interruptTerminal: request({ ...quietly, input: OwnSession, output: z.object({ endOffset: Offset }) }),
  readTerminal: request({
    ...forClients,
    input: OwnSession.extend(Reading.shape),
    output: z.object({ output: z.string(), ...Stretch.shape, ...Ending.shape }),
  }),
  closeTerminal: request({ ...quietly, input: OwnSession, output: TerminalSession }),
  /**
   * Waits for notices, for the client's stream that opened at `streamMs`. A batch is given again until it is named as
   * `got`. `replaced` says that the client has opened a later stream, or has gone.
   */
  awaitNotices: request({
    ...quietly,
    input: Client.extend({ streamMs: z.number(), got: Id.optional() }),
    output: z.object({
      batch: Id.optional(),
      notices: z.array(TerminalNotice).max(TERMINAL.notices),
      open: z.array(z.object({ sessionId: z.string(), endpointId: z.string() })).max(TERMINAL.openSessions),
      replaced: z.boolean(),
    }),
  }),
  /**
   * With `streamMs` that stream broke, and the client has a moment to open another; longer if the cloud ended it for
   * `restarting`. Without, the client has gone.
   */
  leaveTerminals: request({
    ...quietly,
    input: Client.extend({ streamMs: z.number().optional(), restarting: z.boolean().optional() }),
    output: Nothing,
  }),

  describeTerminals: request({
    level: 'owner',
    input: Nothing,
    output: z.object({
      on: z.boolean(),
      /** Where assistants connect. It is empty while the station has no cloud. */
      url: z.string(),
      keys: z.array(TerminalKey),
      endpoints: z.array(Endpoint),
      sessions: z.array(TerminalSession),
      asks: z.array(Ask),
    }),
  }),
  /** Turning on is refused through a cloud elsewhere. Turning off closes every session. */
  switchTerminals: request({ level: 'owner', input: z.object({ on: z.boolean() }), output: Nothing }),
  replaceTerminalKey: request({ level: 'owner', input: Nothing, output: TerminalKey }),
  changeEndpoint: request({ level: 'owner', input: z.object({ change: EndpointChange }), output: Endpoint }),
  /** The owner's live view: waits a few seconds for output, and skips ahead rather than fall far behind. */
  getTerminalOutput: request({
    level: 'owner',
    input: z.object({ sessionId: Id, afterOffset: Offset.default(0) }),
    output: z.object({ bytes: Bytes, ...Stretch.shape, session: TerminalSession }),
  }),
  endTerminal: request({ level: 'owner', input: z.object({ sessionId: Id }), output: TerminalSession }),
};

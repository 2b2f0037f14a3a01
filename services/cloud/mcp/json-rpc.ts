import { z } from 'zod';

export const RPC = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  /** The HTTP status says why. MCP keeps a server's own codes out of JSON-RPC's range. */
  refused: -31000,
  headerMismatch: -32020,
  unsupportedRevision: -32022,
} as const;

export class RpcError extends Error {
  readonly code: number;
  /** The HTTP status, if the message came alone. */
  readonly status: number;
  readonly data: unknown;

  constructor(code: number, message: string, status = 200, data?: unknown) {
    super(message);
    this.code = code;
    this.status = status;
    this.data = data;
  }
}

const RpcId = z.union([z.string(), z.number()]);
export type RpcId = z.output<typeof RpcId>;

/** How an error names a request whose id could not be read. */
export type UnknownId = null | undefined;

export const Fields = z.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'is not an object',
);

/** A request, or without `id` a notification, or without `method` a client's response. */
export const RpcMessage = z
  .object({
    jsonrpc: z.literal('2.0'),
    id: RpcId.optional(),
    method: z.string().max(200).optional(),
    params: Fields.nullish(),
    result: z.unknown().optional(),
    error: z.unknown().optional(),
  })
  .refine(({ method, result, error }) => (method ?? result ?? error) !== undefined, 'it has no "method"');
export type RpcMessage = z.output<typeof RpcMessage>;

/** The id to answer with, also of a message that is otherwise wrong. */
export function idOf(message: unknown): RpcId | undefined {
  return RpcId.safeParse((message as RpcMessage | null)?.id).data;
}

export function errorResponse(id: RpcId | UnknownId, { code, message, data }: RpcError): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message, data } });
}

export interface Answerer {
  resultOf(message: RpcMessage, method: string): Promise<object>;
  onNotification?(message: RpcMessage): unknown;
}

/** Answers one JSON-RPC message. A notification or a response gets no `json`. */
export async function answerMessage(
  received: unknown,
  answerer: Answerer,
  unknownId: UnknownId,
): Promise<{ status: number; json?: string }> {
  try {
    const { data: message, error } = RpcMessage.safeParse(received);
    if (!message) {
      const [issue] = error.issues;
      throw new RpcError(
        RPC.invalidRequest,
        `That is not a JSON-RPC 2.0 request: ${issue?.path.join('.')} ${issue?.message}.`.replace('  ', ' '),
        400,
      );
    }
    const { id, method } = message;
    if (id === undefined && method !== undefined) await answerer.onNotification?.(message);
    if (id === undefined || method === undefined) return { status: 202 };
    return {
      status: 200,
      json: JSON.stringify({ jsonrpc: '2.0', id, result: await answerer.resultOf(message, method) }),
    };
  } catch (error) {
    if (error instanceof RpcError)
      return { status: error.status, json: errorResponse(idOf(received) ?? unknownId, error) };
    throw error;
  }
}

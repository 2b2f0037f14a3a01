import { z } from 'zod';

export const RPC = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  /** The HTTP status says why. */
  refused: -32000,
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
export function idOf(message: unknown): RpcId | null {
  return RpcId.safeParse((message as RpcMessage | null)?.id).data ?? null;
}

export function errorResponse(
  id: RpcId | null,
  { code, message, data }: Pick<RpcError, 'code' | 'message'> & { data?: unknown },
): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message, data } });
}

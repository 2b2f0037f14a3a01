import type { z } from 'zod';

export const ERROR_CODES = [
  /** The input is wrong, and the message says how. */
  'invalid',
  /** The key is unknown, expired, paused or turned off. */
  'unauthorized',
  /** The key is good, but its level does not allow this. */
  'forbidden',
  'not_found',
  /** A stated limit was passed. */
  'limit',
  /** Something that the work depends on is down or missing. */
  'unavailable',
  'internal',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export const HTTP_STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  limit: 429,
  unavailable: 503,
  internal: 500,
};

/** A failure whose message is written for the user: one line, with the cause and the remedy, and no secret. */
export class WatchfulError extends Error {
  override readonly name = 'WatchfulError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

const NAMING_MISSING_FIELDS: z.core.ParseContext<z.core.$ZodIssue> = {
  error: ({ code, input }) => (code === 'invalid_type' && (input ?? null) === null ? 'is missing' : undefined),
};

/** Checks a value against a schema, and names the first fault in one line that begins with `what`. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value, NAMING_MISSING_FIELDS);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.length ? ` "${issue.path.join('.')}":` : '';
  throw new WatchfulError('invalid', `${what}:${field} ${issue?.message.replace(/\.$/, '')}.`);
}

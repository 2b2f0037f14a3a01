// What `/mcp` and `/shell/mcp` share of HTTP: the token, the origin, the body and refusals.
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { HTTP_STATUS, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { isLoopback } from '../../../firmware/protocol/grant.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import type { Connection } from '../parts.ts';
import { type Answerer, answerMessage, errorResponse, idOf, RPC, RpcError } from './json-rpc.ts';
import { unknownIdFor } from './revisions.ts';
import type { Assistant, ToolParts } from './tool-call.ts';

const JSON_TYPE = 'application/json';
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'WWW-Authenticate, Retry-After, Mcp-Session-Id',
};
const FOREIGN_PAGE = 'This web page may not call this cloud. Its operator can add it with --allow-origin.';

/** A public cloud serves any secure page, since only a token opens it. One in a home serves no page from outside. */
function originRule(publicUrl: string, listed: string[]): (origin: string) => boolean {
  const isPublic = !isAtHome(new URL(publicUrl).hostname);
  return (origin) => {
    const url = URL.parse(origin);
    if (origin === publicUrl || listed.includes(origin) || (url && isLoopback(url))) return true;
    return isPublic && url?.protocol === 'https:';
  };
}

const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

type Serve = (connection: Assistant, request: FastifyRequest, reply: FastifyReply) => Promise<unknown>;

export interface McpEndpoint {
  path: string;
  authenticate(bearer: string): Promise<Connection | undefined>;
  /** What a client should ask for when it signs in. */
  scopes: readonly string[];
  /** What a caller without a good token should do. */
  remedy: string;
  methods: Partial<Record<(typeof HTTP_METHODS)[number], Serve>>;
}

function parseBody(text: unknown): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    throw new RpcError(RPC.parse, 'The body is not JSON. Send one JSON-RPC message, or an array of them.', 400);
  }
}

/** The one message of a POST, or those of its batch. */
export function messagesOf(request: FastifyRequest): unknown[] {
  request.body = parseBody(request.body);
  const messages = Array.isArray(request.body) ? request.body : [request.body];
  if (messages.length > 0 && messages.length <= LIMITS.mcpBatchCalls) return messages;
  throw new RpcError(RPC.invalidRequest, `A batch holds from 1 to ${LIMITS.mcpBatchCalls} calls.`, 400);
}

async function answerBatch(batch: unknown[], answerer: Answerer): Promise<{ status: number; json?: string }> {
  const answers = await Promise.all(batch.map((message) => answerMessage(message, answerer, null)));
  const responses = answers.flatMap(({ json }) => json ?? []);
  return responses.length === 0 ? { status: 202 } : { status: 200, json: `[${responses.join(',')}]` };
}

/** Answers the body that `messagesOf` has read. */
export async function answerBody(
  { body, headers }: FastifyRequest,
  reply: FastifyReply,
  answerer: Answerer,
): Promise<string | undefined> {
  const { status, json } = await (Array.isArray(body)
    ? answerBatch(body, answerer)
    : answerMessage(body, answerer, unknownIdFor(headers)));
  reply.code(status);
  if (json !== undefined) reply.type(JSON_TYPE);
  return json;
}

function refusalOf(error: FastifyError | WatchfulError | RpcError): RpcError | undefined {
  if (error instanceof RpcError) return error;
  if (error instanceof WatchfulError) return new RpcError(RPC.refused, error.message, HTTP_STATUS[error.code]);
  const { statusCode = 500 } = error;
  const tooLong = `The body is over the limit of ${LIMITS.mcpBodyBytes / 1024 / 1024} MiB.`;
  return statusCode < 500
    ? new RpcError(RPC.invalidRequest, statusCode === 413 ? tooLong : error.message, statusCode)
    : undefined;
}

export function serveEndpoint(
  { app, access, metrics, publicUrl, log }: Pick<ToolParts, 'app' | 'access' | 'metrics' | 'publicUrl' | 'log'>,
  { path, authenticate, scopes, remedy, methods }: McpEndpoint,
  allowedOrigins: string[] = [],
): void {
  const allowed = Object.keys(methods).join(', ');
  const isAllowed = originRule(publicUrl, allowedOrigins);

  /** Runs before the body is read, so a stranger cannot make the cloud hold one. */
  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { origin, authorization = '' } = request.headers;
    const bearer = /^Bearer\s+(\S+)$/i.exec(authorization)?.[1];
    const connection = bearer && (await authenticate(bearer));
    if (!bearer || !connection) {
      const metadata = `${publicUrl}/.well-known/oauth-protected-resource${request.routeOptions.url}`;
      const challenge = `Bearer resource_metadata="${metadata}", scope="${scopes.join(' ')}"`;
      reply.header('www-authenticate', bearer ? `${challenge}, error="invalid_token"` : challenge);
      const why = bearer
        ? 'That token or agent key is unknown, has expired or was turned off.'
        : 'There is no Bearer token.';
      throw new WatchfulError('unauthorized', `${why} ${remedy}`);
    }
    // After the token, since every call without one is promised the 401 that says where to sign in.
    if (origin !== undefined && !isAllowed(origin)) throw new WatchfulError('forbidden', FOREIGN_PAGE);
    // A token is mostly remembered, and a connection has to be read from the database.
    const current = async () => (await authenticate(bearer)) ?? access.connection(connection.id);
    request.setDecorator<Assistant>('assistant', { ...connection, current });
  }

  app.register(async (scope) => {
    scope.decorateRequest('assistant', null);
    // curl calls JSON a form unless told otherwise. No cookie counts here, so the type guards nothing.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string', bodyLimit: LIMITS.mcpBodyBytes }, (_, text, done) =>
      done(null, text),
    );
    scope.addHook('onRequest', ({ headers: { origin } }, reply, done) => {
      reply.header('cache-control', 'no-store');
      if (origin !== undefined) reply.headers(CORS);
      done();
    });
    scope.setErrorHandler((error: FastifyError, request, reply) => {
      const known = refusalOf(error);
      if (!known) log.error({ err: error }, `A request to ${path} failed.`);
      const refusal = known ?? new RpcError(RPC.internal, 'Something went wrong inside Watchful. Try again.', 500);
      metrics.count('mcp_refusals', [String(refusal.status)]);
      return reply
        .code(refusal.status)
        .headers(CORS)
        .type(JSON_TYPE)
        .send(errorResponse(idOf(request.body) ?? unknownIdFor(request.headers), refusal));
    });
    for (const url of [path, `${path}/`]) {
      for (const [method, serve] of Object.entries(methods)) {
        scope.route({
          ...{ method, url, onRequest: admit, exposeHeadRoute: false },
          handler: (request, reply) => serve(request.getDecorator<Assistant>('assistant'), request, reply),
        });
      }
      scope.options(url, ({ headers }, reply) => {
        const asked = headers['access-control-request-headers'] ?? 'authorization, content-type';
        const preflight = {
          'access-control-allow-methods': allowed,
          'access-control-allow-headers': asked,
          'access-control-max-age': 86_400,
        };
        return reply
          .code(204)
          .headers({ ...CORS, ...preflight })
          .send();
      });
      scope.route({
        method: HTTP_METHODS.filter((method) => !methods[method]),
        url,
        handler(_, reply) {
          reply.header('allow', `${allowed}, OPTIONS`);
          throw new RpcError(
            RPC.refused,
            'This is an MCP address. Give it to an assistant, or POST JSON-RPC to it.',
            405,
          );
        },
      });
    }
  });
}

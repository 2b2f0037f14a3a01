import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { HTTP_STATUS, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';
import type { RateLimit } from '../http/rate-limit.ts';
import { errorResponse, idOf, RPC, RpcError } from './json-rpc.ts';
import { answerMessage, type Exchange } from './methods.ts';
import type { Assistant, ToolParts } from './tool-call.ts';

const JSON_TYPE = 'application/json';
const CORS = { 'access-control-allow-origin': '*', 'access-control-expose-headers': 'WWW-Authenticate, Retry-After' };
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** A public cloud serves any secure page, since only a token opens it. One in a home serves no page from outside. */
function originRule(publicUrl: string, listed: string[]): (origin: string) => boolean {
  const isPublic = !isAtHome(new URL(publicUrl).hostname);
  return (origin) => {
    const url = URL.parse(origin);
    if (origin === publicUrl || listed.includes(origin) || LOOPBACK.includes(url?.hostname ?? '')) return true;
    return isPublic && url?.protocol === 'https:';
  };
}

function parseBody(text: unknown): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    throw new RpcError(RPC.parse, 'The body is not JSON. Send one JSON-RPC message, or an array of them.', 400);
  }
}

async function answerBatch(batch: unknown[], exchange: Exchange): Promise<{ status: number; json?: string }> {
  const answers = await Promise.all(batch.map((message) => answerMessage(message, exchange)));
  const responses = answers.flatMap(({ json }) => json ?? []);
  return responses.length === 0 ? { status: 202 } : { status: 200, json: `[${responses.join(',')}]` };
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

export function serveMcp(parts: ToolParts & { rateLimit: RateLimit }, allowedOrigins: string[] = []): void {
  const { app, access, rateLimit, metrics, publicUrl, log } = parts;
  const isAllowed = originRule(publicUrl, allowedOrigins);
  const challenge = `Bearer resource_metadata="${publicUrl}/.well-known/oauth-protected-resource/mcp"`;

  /** Runs before the body is read, so a stranger cannot make the cloud hold one. */
  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { origin, authorization = '' } = request.headers;
    const bearer = /^Bearer\s+(\S+)$/i.exec(authorization)?.[1];
    const connection = bearer && (await access.authenticate(bearer));
    if (!bearer || !connection) {
      reply.header('www-authenticate', bearer ? `${challenge}, error="invalid_token"` : challenge);
      const why = bearer
        ? 'That token or agent key is unknown, has expired or was turned off.'
        : 'There is no Bearer token.';
      throw new WatchfulError('unauthorized', `${why} Sign in, or send an agent key.`);
    }
    if (origin !== undefined && !isAllowed(origin)) {
      throw new WatchfulError(
        'forbidden',
        'This web page may not call this cloud. Its operator can add it with --allow-origin.',
      );
    }
    // A token is mostly remembered, and a connection has to be read from the database.
    const current = async () => (await access.authenticate(bearer)) ?? access.connection(connection.id);
    request.setDecorator<Assistant>('assistant', { ...connection, current });
  }

  async function answer(request: FastifyRequest, reply: FastifyReply): Promise<string | undefined> {
    const connection = request.getDecorator<Assistant>('assistant');
    const body = parseBody(request.body);
    request.body = body;
    const calls = Array.isArray(body) ? body.length : 1;
    if (calls === 0 || calls > LIMITS.mcpBatchCalls) {
      throw new RpcError(RPC.invalidRequest, `A batch holds from 1 to ${LIMITS.mcpBatchCalls} calls.`, 400);
    }
    rateLimit.spend(connection.id, reply, calls);
    const exchange = { parts, connection, headers: request.headers };
    const { status, json } = await (Array.isArray(body) ? answerBatch(body, exchange) : answerMessage(body, exchange));
    reply.code(status);
    if (json !== undefined) reply.type(JSON_TYPE);
    return json;
  }

  app.register(async (scope) => {
    scope.decorateRequest('assistant', null);
    // curl calls JSON a form unless told otherwise. No cookie counts here, so the type guards nothing.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string', bodyLimit: LIMITS.mcpBodyBytes }, (_, text, done) =>
      done(null, text),
    );
    scope.addHook('onRequest', (request, reply, done) => {
      reply.header('cache-control', 'no-store');
      if (request.headers.origin !== undefined) reply.headers(CORS);
      done();
    });
    scope.setErrorHandler((error: FastifyError, request, reply) => {
      const known = refusalOf(error);
      if (!known) log.error({ err: error }, 'A request to /mcp failed.');
      const refusal = known ?? new RpcError(RPC.internal, 'Something went wrong inside Watchful. Try again.', 500);
      metrics.count('mcp_refusals', [String(refusal.status)]);
      return reply
        .code(refusal.status)
        .headers(CORS)
        .type(JSON_TYPE)
        .send(errorResponse(idOf(request.body), refusal));
    });
    for (const url of ['/mcp', '/mcp/']) {
      scope.post(url, { onRequest: admit }, answer);
      scope.options(url, ({ headers }, reply) => {
        const asked = headers['access-control-request-headers'] ?? 'authorization, content-type';
        const preflight = {
          'access-control-allow-methods': 'POST',
          'access-control-allow-headers': asked,
          'access-control-max-age': 86_400,
        };
        return reply
          .code(204)
          .headers({ ...CORS, ...preflight })
          .send();
      });
      scope.route({
        method: ['GET', 'PUT', 'PATCH', 'DELETE'],
        url,
        handler(_, reply) {
          reply.header('allow', 'POST, OPTIONS');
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

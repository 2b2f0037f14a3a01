import { answerBody, type McpEndpoint, messagesOf, serveEndpoint } from '../mcp/endpoint.ts';
import type { RpcMessage } from '../mcp/json-rpc.ts';
import { TERMINAL_PATH } from '../oauth/policy.ts';
import { ClientIds, SESSION_HEADER } from './client-ids.ts';
import { isStopping, shellAnswerer } from './methods.ts';
import type { ShellParts } from './parts.ts';
import { Streams } from './stream.ts';

/** Serves `/shell/mcp`. Returns a function that ends its streams. */
export function serveShell(parts: ShellParts, allowedOrigins?: string[]): () => void {
  const { access, rateLimit, stations } = parts;
  const ids = new ClientIds(parts);
  const streams = new Streams(parts);
  // A client that has spent its calls on reading a flood can still stop it, and stay connected.
  const reserveOf = (connection: string): string => `${connection} reserve`;

  const endpoint: McpEndpoint = {
    path: TERMINAL_PATH,
    authenticate: (bearer) => access.authenticateTerminal(bearer),
    scopes: ['mcp'],
    remedy: 'Sign in for the scope "mcp". No agent key or camera level is good here.',
    methods: {
      async POST(connection, request, reply) {
        const messages = messagesOf(request);
        rateLimit.spend(messages.every(isStopping) ? reserveOf(connection.id) : connection.id, reply, messages.length);
        const begins = messages.length === 1 && (messages[0] as RpcMessage | null)?.method === 'initialize';
        if (begins) reply.header(SESSION_HEADER, ids.issue(connection));
        const client = begins ? '' : ids.clientOf(connection, request.headers);
        return answerBody(request, reply, shellAnswerer(parts, connection, client, reply));
      },
      async GET(connection, { headers }, reply) {
        rateLimit.spend(reserveOf(connection.id), reply);
        streams.open(connection, ids.clientOf(connection, headers), reply);
      },
      async DELETE(connection, { headers }, reply) {
        rateLimit.spend(reserveOf(connection.id), reply);
        const client = ids.clientOf(connection, headers);
        await ids.end(client);
        // A station that is out of reach closes the sessions when it has not heard from the client for a while.
        await Promise.allSettled(
          connection.stations.map(({ id, key }) => stations.call(id, key, 'leaveTerminals', { client })),
        );
        return reply.code(204).send();
      },
    },
  };
  serveEndpoint(parts, endpoint, allowedOrigins);
  return () => streams.endAll();
}

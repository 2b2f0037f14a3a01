import { AGENT_LEVELS } from '../../../firmware/protocol/levels.ts';
import type { RateLimit } from '../http/rate-limit.ts';
import { CAMERAS_PATH } from '../oauth/policy.ts';
import { answerBody, type McpEndpoint, messagesOf, serveEndpoint } from './endpoint.ts';
import { resultOf } from './methods.ts';
import type { ToolParts } from './tool-call.ts';

export function serveMcp(parts: ToolParts & { rateLimit: RateLimit }, allowedOrigins?: string[]): void {
  const endpoint: McpEndpoint = {
    path: CAMERAS_PATH,
    authenticate: (bearer) => parts.access.authenticate(bearer),
    scopes: AGENT_LEVELS,
    remedy: 'Sign in, or send an agent key.',
    methods: {
      async POST(connection, request, reply) {
        parts.rateLimit.spend(connection.id, reply, messagesOf(request).length);
        const exchange = { parts, connection, headers: request.headers };
        return answerBody(request, reply, { resultOf: (message, method) => resultOf(message, method, exchange) });
      },
    },
  };
  serveEndpoint(parts, endpoint, allowedOrigins);
}

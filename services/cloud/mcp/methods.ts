// MCP without the SDK's server, which builds itself anew for each request and costs several times the relaying.
import type { IncomingHttpHeaders } from 'node:http';
import manifest from '#package' with { type: 'json' };
import { callTool } from './call-tool.ts';
import { listTools } from './catalogue.ts';
import { RPC, RpcError, type RpcMessage } from './json-rpc.ts';
import { type Era, eraOf, negotiate, REVISIONS } from './revisions.ts';
import type { Assistant, ToolParts } from './tool-call.ts';

const SERVER_INFO = { name: 'watchful', title: 'Watchful', version: manifest.version };
const INTRODUCTION = {
  capabilities: { tools: {} },
  instructions:
    'These tools answer from what the cameras of a home recorded. Start with "ask". Repeat the gaps that an answer ' +
    'states, and never turn "unknown" into "nothing happened": somebody may rely on this to learn of a fall.',
};
/** The tools depend on the connection's level, so no shared cache may keep them. */
const CACHING = { ttlMs: 300_000, cacheScope: 'private' };
const STATELESS_RESULT = { resultType: 'complete', _meta: { 'io.modelcontextprotocol/serverInfo': SERVER_INFO } };

type Method = (params: Record<string, unknown>, connection: Assistant, parts: ToolParts) => object | Promise<object>;

const METHODS: Record<Era, Record<string, Method>> = {
  handshake: {
    initialize: ({ protocolVersion }) => ({
      protocolVersion: negotiate(protocolVersion),
      serverInfo: SERVER_INFO,
      ...INTRODUCTION,
    }),
    ping: () => ({}),
    'tools/list': (_, { level }) => ({ tools: listTools(level) }),
    'tools/call': callTool,
  },
  stateless: {
    'server/discover': () => ({ supportedVersions: REVISIONS, ...INTRODUCTION, ...CACHING }),
    'tools/list': (_, { level }) => ({ tools: listTools(level), ...CACHING }),
    'tools/call': callTool,
  },
};

export interface Exchange {
  parts: ToolParts;
  connection: Assistant;
  headers: IncomingHttpHeaders;
}

export async function resultOf(
  message: RpcMessage,
  name: string,
  { parts, connection, headers }: Exchange,
): Promise<object> {
  const era = eraOf(message, headers);
  const method = Object.hasOwn(METHODS[era], name) ? METHODS[era][name] : undefined;
  if (!method) throw new RpcError(RPC.methodNotFound, `There is no method "${name}".`, era === 'stateless' ? 404 : 200);
  const result = await method(message.params ?? {}, connection, parts);
  return era === 'stateless' ? { ...result, ...STATELESS_RESULT } : result;
}

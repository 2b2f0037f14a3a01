// Sessions and their stream belong to the revisions that shake hands, so only those are spoken here.
import type { FastifyReply } from 'fastify';
import manifest from '#package' with { type: 'json' };
import { parseInput } from '../../../firmware/protocol/errors.ts';
import { hashOf } from '../../../firmware/protocol/grant-secrets.ts';
import { checkStillOn, noSuchTool, toolResultOf } from '../mcp/call-tool.ts';
import { inputSchemaOf, readArguments } from '../mcp/catalogue.ts';
import { type Answerer, Fields, RPC, RpcError, type RpcMessage } from '../mcp/json-rpc.ts';
import { type ToolResult, text } from '../mcp/results.ts';
import { negotiate } from '../mcp/revisions.ts';
import { type Assistant, targetsOf } from '../mcp/tool-call.ts';
import type { ShellParts } from './parts.ts';
import { withdraw } from './relay.ts';
import { isInterrupt, SHELL_TOOLS } from './tools.ts';

const INTRODUCTION = {
  serverInfo: { name: 'watchful-terminal', title: 'Watchful terminal', version: manifest.version },
  capabilities: { tools: {} },
  instructions:
    'These tools open terminals on machines in a home, while its owner watches. List the endpoints, tell the owner ' +
    'that their phone is about to ask for approval, and create a session with an honest reason. Then send keys, and ' +
    'read the output with "waitMs". Close the session when you are done.',
};

let listing: object[] | undefined;

function listTools(): object[] {
  listing ??= [...SHELL_TOOLS].map(([name, { title, description, effect, arguments: schema }]) => {
    const hints = { readOnlyHint: effect === 'reads', destructiveHint: effect === 'removes' };
    const annotations = { title, ...hints, idempotentHint: effect === 'reads', openWorldHint: true };
    return { name, title, description, inputSchema: inputSchemaOf(schema), annotations };
  });
  return listing;
}

/** Whether a message only stops something. */
export function isStopping(message: unknown): boolean {
  const { method, params } = (message ?? {}) as RpcMessage;
  if (method !== 'tools/call') return method === 'notifications/cancelled';
  const { keys } = (params?.arguments ?? {}) as { keys?: unknown };
  return params?.name === 'shellwatch_close_session' || (params?.name === 'shellwatch_send_keys' && isInterrupt(keys));
}

const callOf = (id: unknown): string => hashOf(JSON.stringify(id ?? null));

export function shellAnswerer(parts: ShellParts, connection: Assistant, client: string, reply: FastifyReply): Answerer {
  function onHangUp(listener: () => void): void {
    if (reply.raw.destroyed) listener();
    else reply.raw.setMaxListeners(0).once('close', () => reply.raw.writableEnded || listener());
  }

  function callTool({ id, params }: RpcMessage): Promise<ToolResult> {
    const name = params?.name as string;
    const tool = SHELL_TOOLS.get(name);
    if (!tool) throw noSuchTool();
    return toolResultOf(name, parts, async () => {
      checkStillOn(connection);
      const given = parseInput(Fields, params?.arguments ?? {}, '"arguments" is wrong');
      const { station, input } = readArguments({ ...tool, name }, given);
      const targets = await targetsOf(parts, connection, station);
      const call = { parts, connection, targets, client, call: callOf(id), onHangUp };
      const output = await tool.run(tool.input.parse(input), call);
      checkStillOn(await connection.current());
      return { content: [text(JSON.stringify(output))], structuredContent: output };
    });
  }

  return {
    async resultOf(message, method) {
      if (method === 'tools/call') return callTool(message);
      if (method === 'tools/list') return { tools: listTools() };
      if (method === 'initialize')
        return { protocolVersion: negotiate(message.params?.protocolVersion), ...INTRODUCTION };
      if (method === 'ping') return {};
      throw new RpcError(RPC.methodNotFound, `There is no method "${method}".`);
    },
    onNotification: ({ method, params }) =>
      method === 'notifications/cancelled' &&
      withdraw({ parts, connection, targets: connection.stations, client, call: callOf(params?.requestId) }),
  };
}

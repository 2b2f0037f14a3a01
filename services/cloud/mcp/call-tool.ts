import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { includesLevel } from '../../../firmware/protocol/levels.ts';
import { outcomeOf } from '../../../firmware/protocol/link-calls.ts';
import type { Connection } from '../parts.ts';
import { type CatalogueEntry, readArguments, TOOLS } from './catalogue.ts';
import { Fields, RPC, RpcError } from './json-rpc.ts';
import { type ToolResult, text } from './results.ts';
import { type Assistant, type ToolCall, type ToolParts, targetsOf } from './tool-call.ts';
import { runTool } from './tools.ts';

export function checkStillOn(connection: Connection | undefined): asserts connection is Connection {
  if (!connection)
    throw new WatchfulError('unauthorized', 'This connection has ended. The owner can connect it again.');
  if (connection.paused)
    throw new WatchfulError('unauthorized', 'The owner has paused all assistants. Only they can resume.');
}

async function check(tool: CatalogueEntry, given: unknown, connection: Assistant, parts: ToolParts): Promise<ToolCall> {
  checkStillOn(connection);
  if (!includesLevel(connection.level, tool.level)) {
    const levels = `needs the level "${tool.level}", and this connection has "${connection.level}"`;
    throw new WatchfulError('forbidden', `"${tool.name}" ${levels}. The owner can connect it again at that level.`);
  }
  const { station, input } = readArguments(tool, parseInput(Fields, given ?? {}, '"arguments" is wrong'));
  return { parts, connection, input, targets: await targetsOf(parts, connection, station) };
}

/** What the cloud refuses belongs in the station's activity too. It is sent with an input that no request takes. */
function recordRefusal({ request }: CatalogueEntry, connection: Assistant, { stations }: ToolParts): void {
  for (const { id, key } of connection.stations) {
    stations
      .to(id)('request', { key, name: request, input: 'refused by the cloud' })
      .catch(() => {});
  }
}

async function run(tool: CatalogueEntry, given: unknown, connection: Assistant, parts: ToolParts): Promise<ToolResult> {
  const call = await check(tool, given, connection, parts).catch((refusal) => {
    recordRefusal(tool, connection, parts);
    throw refusal;
  });
  const result = await runTool(tool.request, call);
  // The owner may have turned it off while the station was answering.
  checkStillOn(await connection.current());
  return result;
}

/** Counts the call, and turns a failure into a tool error. */
export async function toolResultOf(
  name: string,
  { metrics, log }: Pick<ToolParts, 'metrics' | 'log'>,
  work: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const startedMs = performance.now();
  const outcome = await outcomeOf(work, (err) => log.error({ err }, `The tool ${name} failed.`));
  metrics.count('tool_calls', [name, outcome.ok ? 'ok' : outcome.code]);
  metrics.count('tool_call_seconds', [name], (performance.now() - startedMs) / 1000);
  return outcome.ok ? (outcome.output as ToolResult) : { content: [text(outcome.message)], isError: true };
}

export function noSuchTool(): RpcError {
  return new RpcError(RPC.invalidParams, 'There is no tool of that name. See "tools/list".');
}

export async function callTool(
  params: Record<string, unknown>,
  connection: Assistant,
  parts: ToolParts,
): Promise<ToolResult> {
  const tool = TOOLS.get(params.name as string);
  if (!tool) throw noSuchTool();
  return toolResultOf(tool.name, parts, () => run(tool, params.arguments, connection, parts));
}

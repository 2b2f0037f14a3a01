// The tools are the rows of the request table that have a `tool`.
import { z } from 'zod';
import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { type AgentLevel, includesLevel, type Level } from '../../../firmware/protocol/levels.ts';
import type { RequestRow, Tool } from '../../../firmware/protocol/request.ts';
import { type RequestName, requests } from '../../../firmware/protocol/requests.ts';
import { webhookRequests } from '../../../firmware/protocol/requests-webhooks.ts';

export interface CatalogueEntry extends Tool {
  request: RequestName;
  level: Level;
  input: z.ZodObject;
  /** What an assistant may pass. */
  arguments: z.ZodObject;
}

export const Station = z
  .string()
  .trim()
  .max(200)
  .optional()
  .describe("Only where there are several stations: one's name or id.");

function entryOf(request: RequestName, tool: Tool, { level, input }: RequestRow): CatalogueEntry {
  // Only the cloud asks for a part of a clip.
  const { range: _, ...shape } = (input as z.ZodObject).shape;
  const offered = z.strictObject(request in webhookRequests ? shape : { ...shape, station: Station });
  return { ...tool, request, level, input: input as z.ZodObject, arguments: offered };
}

export const TOOLS = new Map(
  Object.entries<RequestRow>(requests).flatMap(([name, row]) =>
    row.tool ? [[row.tool.name, entryOf(name as RequestName, row.tool, row)] as const] : [],
  ),
);

export function inputSchemaOf(schema: z.ZodObject): object {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, {
    io: 'input',
    // A time's pattern is 400 characters that say no more than its format, and many clients cannot compile `\p{L}`.
    override: ({ jsonSchema }) =>
      (jsonSchema.format || jsonSchema.pattern?.includes('\\p{')) && delete jsonSchema.pattern,
  });
  return inputSchema;
}

function definitionOf({ name, title, description, effect, request, arguments: schema }: CatalogueEntry): object {
  const annotations = {
    title,
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'removes',
    idempotentHint: request !== 'startWatching',
    openWorldHint: request === 'subscribeAlerts',
  };
  return { name, title, description, inputSchema: inputSchemaOf(schema), annotations };
}

const listings: Partial<Record<AgentLevel, object[]>> = {};

export function listTools(level: AgentLevel): object[] {
  listings[level] ??= [...TOOLS.values()].filter((tool) => includesLevel(level, tool.level)).map(definitionOf);
  return listings[level];
}

/** A misspelt filter is refused, since dropping it would answer another question. Null and "" mean "left out". */
export function readArguments(
  tool: Pick<CatalogueEntry, 'name' | 'input' | 'arguments'>,
  given: Record<string, unknown>,
): { station?: string; input: Record<string, unknown> } {
  const { shape } = tool.arguments;
  const kept: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!field) {
      const known = Object.keys(shape).join(', ');
      throw new WatchfulError('invalid', `"${tool.name}" has no argument "${name.slice(0, 80)}". It takes: ${known}.`);
    }
    if (value !== null && (value !== '' || !field.safeParse(undefined).success)) kept[name] = value;
  }
  const { station, ...input } = kept;
  parseInput(tool.input, input, `The arguments of "${tool.name}" are wrong`);
  return { station: station === undefined ? undefined : parseInput(Station, station, '"station" is wrong'), input };
}

// The two calls of the OpenAI API that the station makes. No error quotes the server, which could echo the key.
import { z } from 'zod';
import { WatchfulError } from '../protocol/errors.ts';

export interface Server {
  address: string;
  model: string;
  key?: string;
}

const LIST_WITHIN_MS = 8000;
const MOST_REPLY_BYTES = 1024 * 1024;
const MOST_TOKENS = 400;

const STATUS_REASONS: Record<number, string> = {
  400: 'refused the request. Choose a model that takes pictures',
  401: 'refused the key. Check it',
  403: 'refused the key. Check it',
  404: 'does not know that model or path. Check the model’s name, and that the address ends in /v1',
  429: 'is being asked too much. Check its quota',
};

const Models = z.object({ data: z.array(z.object({ id: z.string().max(200) })) });
const Completion = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string() }), finish_reason: z.string().nullish() })),
});

export function modelFailure(reason: string): WatchfulError {
  return new WatchfulError('unavailable', `The language model ${reason}.`);
}

async function call({ address, key }: Omit<Server, 'model'>, path: string, init: RequestInit): Promise<unknown> {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  try {
    // A redirect could take the picture to a server that the owner never named.
    const response = await fetch(address + path, { ...init, headers, redirect: 'manual' });
    if (response.ok) return JSON.parse(await boundedText(response));
    await response.body?.cancel();
    throw modelFailure(STATUS_REASONS[response.status] ?? `answered with status ${response.status}. Check its log`);
  } catch (error) {
    if (error instanceof WatchfulError) throw error;
    if (error instanceof SyntaxError) return undefined;
    if (init.signal?.aborted) throw modelFailure('did not answer in time. Choose a smaller model or a faster machine');
    throw modelFailure(`cannot be reached at ${address}. Check that its server is running`);
  }
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_REPLY_BYTES) throw modelFailure('sent more than 1 MiB. Check the address');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function expected<Schema extends z.ZodType>(schema: Schema, reply: unknown): z.output<Schema> {
  const { data } = schema.safeParse(reply);
  if (data === undefined) throw modelFailure('does not answer as the OpenAI API does. Check the address');
  return data;
}

export async function listModels(server: Omit<Server, 'model'>): Promise<string[]> {
  const reply = await call(server, '/models', { signal: AbortSignal.timeout(LIST_WITHIN_MS) });
  return expected(Models, reply).data.map(({ id }) => id);
}

export interface Prompt<Schema extends z.ZodType> {
  instructions: string;
  question: string;
  jpeg: Uint8Array;
  schema: Schema;
}

/** Resolves only with a complete reply that fits the schema. */
export async function complete<Schema extends z.ZodType>(
  server: Server,
  { instructions, question, jpeg, schema }: Prompt<Schema>,
  signal: AbortSignal,
): Promise<z.output<Schema>> {
  const url = `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`;
  const content = [
    { type: 'image_url', image_url: { url } },
    { type: 'text', text: question },
  ];
  const body = JSON.stringify({
    model: server.model,
    messages: [
      { role: 'system', content: instructions },
      { role: 'user', content },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: z.toJSONSchema(schema) },
    },
    temperature: 0,
    max_tokens: MOST_TOKENS,
  });
  const [choice] = expected(
    Completion,
    await call(server, '/chat/completions', { method: 'POST', body, signal }),
  ).choices;
  try {
    if ((choice?.finish_reason ?? 'stop') !== 'stop') throw new Error('It was cut short.');
    return schema.parse(JSON.parse(choice?.message.content.trim().replace(/^```(?:json)?|```$/g, '') ?? ''));
  } catch {
    throw modelFailure('gave an answer that could not be used. Choose a model that can answer in JSON');
  }
}

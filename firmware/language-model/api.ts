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
/** A model that thinks before it answers spends these on that too. */
const MOST_TOKENS = 2000;

/** Ollama knows only the usual parameters, and OpenAI's reasoning models refuse both of them. */
const PARAMETERS = {
  usual: { temperature: 0, max_tokens: MOST_TOKENS },
  reasoning: { max_completion_tokens: MOST_TOKENS },
};
const reasoningServers = new WeakSet<Server>();

const STATUS_REASONS: Record<number, string> = {
  400: 'refused the request. Choose a model that takes pictures',
  401: 'refused the key. Check it',
  403: 'refused the key. Check it',
  404: 'does not know that model or path. Check the model’s name, and that the address ends in /v1',
  429: 'is being asked too much. Check its quota',
};

const Models = z.object({ data: z.array(z.object({ id: z.string().max(200) })) });
const Completion = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }),
  ),
});
const Refusal = z.object({ error: z.object({ param: z.enum(['temperature', 'max_tokens']) }) });
const USUAL_REFUSED = Symbol('The server refused the usual parameters');

export function modelFailure(reason: string): WatchfulError {
  return new WatchfulError('unavailable', `The language model ${reason}.`);
}

async function call({ address, key }: Omit<Server, 'model'>, path: string, init: RequestInit): Promise<unknown> {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  try {
    // A redirect could take the picture to a server that the owner never named.
    const response = await fetch(address + path, { ...init, headers, redirect: 'manual' });
    const reply = await boundedJson(response);
    if (response.ok) return reply;
    if (response.status === 400 && Refusal.safeParse(reply).success) return USUAL_REFUSED;
    throw modelFailure(STATUS_REASONS[response.status] ?? `answered with status ${response.status}. Check its log`);
  } catch (error) {
    if (error instanceof WatchfulError) throw error;
    if (init.signal?.aborted) throw modelFailure('did not answer in time. Choose a smaller model or a faster machine');
    throw modelFailure(`cannot be reached at ${address}. Check that its server is running`);
  }
}

/** Undefined if it is not JSON. */
async function boundedJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_REPLY_BYTES) throw modelFailure('sent more than 1 MiB. Check the address');
    chunks.push(chunk);
  }
  return new Response(Buffer.concat(chunks)).json().catch(() => undefined);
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
  const request = {
    model: server.model,
    messages: [
      { role: 'system', content: instructions },
      { role: 'user', content },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: z.toJSONSchema(schema) },
    },
  };
  const post = (): Promise<unknown> => {
    const body = JSON.stringify({ ...request, ...PARAMETERS[reasoningServers.has(server) ? 'reasoning' : 'usual'] });
    return call(server, '/chat/completions', { method: 'POST', body, signal });
  };
  let reply = await post();
  if (reply === USUAL_REFUSED) {
    reasoningServers.add(server);
    reply = await post();
  }
  const [choice] = expected(Completion, reply).choices;
  if (choice?.finish_reason === 'length') throw modelFailure('did not finish its answer. Choose one that thinks less');
  if (choice && typeof choice.message.content !== 'string') throw modelFailure('declined to answer. Choose another');
  try {
    if ((choice?.finish_reason ?? 'stop') !== 'stop') throw new Error('It was cut short.');
    return schema.parse(JSON.parse(choice?.message.content?.trim().replace(/^```(?:json)?|```$/g, '') ?? ''));
  } catch {
    throw modelFailure('gave an answer that could not be used. Choose a model that can answer in JSON');
  }
}

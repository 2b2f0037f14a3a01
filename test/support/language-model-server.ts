// A loopback server that follows the OpenAI API's documentation for models and chat completions. It holds no model.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import sharp from 'sharp';
import { z } from 'zod';

const Part = z.union([
  z.strictObject({ type: z.literal('text'), text: z.string() }),
  z.strictObject({
    type: z.literal('image_url'),
    image_url: z.strictObject({ url: z.string().startsWith('data:image/jpeg;base64,') }),
  }),
]);
const Request = z.strictObject({
  model: z.string(),
  messages: z.array(
    z.strictObject({ role: z.enum(['system', 'user']), content: z.union([z.string(), z.array(Part)]) }),
  ),
  response_format: z.strictObject({
    type: z.literal('json_schema'),
    json_schema: z.strictObject({
      name: z.string(),
      strict: z.boolean(),
      schema: z.looseObject({ type: z.literal('object'), additionalProperties: z.literal(false) }),
    }),
  }),
  temperature: z.number().optional(),
  max_tokens: z.int().optional(),
  max_completion_tokens: z.int().optional(),
});

/** Says yes to any picture that is not plain grey. */
async function plainSight({ jpeg, describes }) {
  if (describes) return { visible: true, description: 'A person in a dark coat walks past.' };
  const { channels } = await sharp(jpeg).stats();
  const isBlank = channels.every(({ mean, stdev }) => Math.abs(mean - 128) < 4 && stdev < 2);
  return { seen: 'Something.', answer: isBlank ? 'no' : 'yes' };
}

/** Set `reply` to change the answers. It gives the content, or writes to `response` itself and gives nothing. */
export async function languageModelServer({ key = undefined, models = ['small-vision'], reasons = false } = {}) {
  const state = { asked: [], refused: 0, reply: plainSight };
  const server = createServer(async (request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const fail = (status, message, param = null) =>
      send(status, { error: { message, param, type: 'invalid_request_error' } });
    const given = request.headers.authorization;
    if (given !== (key && `Bearer ${key}`)) return fail(401, `Incorrect API key provided: ${given}`);
    if (request.url === '/v1/models')
      return send(200, { object: 'list', data: models.map((id) => ({ id, object: 'model' })) });
    if (request.url !== '/v1/chat/completions' || request.method !== 'POST') return fail(404, 'Unknown path');
    const { data, error } = Request.safeParse(await json(request).catch(() => undefined));
    if (!data) return fail(400, error.message);
    const unsupported = reasons && ['max_tokens', 'temperature'].find((name) => name in data);
    if (unsupported) {
      state.refused++;
      return fail(400, `Unsupported parameter: ${unsupported}`, unsupported);
    }
    const parts = data.messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
    const asked = {
      jpeg: Buffer.from(parts.find((part) => part.image_url).image_url.url.split(',')[1], 'base64'),
      text: parts.find((part) => part.text).text,
      describes: 'description' in data.response_format.json_schema.schema.properties,
      response,
    };
    state.asked.push(asked);
    const content = await state.reply(asked);
    if (content === undefined) return undefined;
    const message = { role: 'assistant', content: typeof content === 'string' ? content : JSON.stringify(content) };
    return send(200, {
      object: 'chat.completion',
      model: data.model,
      choices: [{ index: 0, message, finish_reason: 'stop' }],
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    address: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close().closeAllConnections(),
  });
}

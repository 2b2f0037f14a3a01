// A station hears only the origin of a webhook. The rest of the address often holds a token.
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { webhookAddress } from '../alerts/webhooks.ts';
import { resultOf, type ToolResult } from './results.ts';
import { askEach, type ToolCall } from './tool-call.ts';

export async function subscribeAlerts(call: ToolCall): Promise<ToolResult> {
  const url = webhookAddress(call.input.url as string);
  await askEach({ ...call, input: { url: url.origin } }, 'subscribeAlerts');
  const { secret, found } = await call.parts.webhooks.subscribe(call.connection.id, url);
  const words = [
    `New alerts will be posted to ${url}`,
    ...(found ? [] : [`But ${url.hostname} could not be found just now. Check its spelling.`]),
    `Secret: ${secret}`,
    'X-Watchful-Signature is "sha256=" and the hex HMAC-SHA256 of "<X-Watchful-Timestamp>.<raw body>" under the secret.',
    'Refuse timestamps over five minutes old. An alert can arrive twice, with the same "id".',
  ];
  return resultOf({ words: words.join('\n'), data: { url: url.href, secret } });
}

export async function unsubscribeAlerts(call: ToolCall): Promise<ToolResult> {
  const url = call.input.url === undefined ? undefined : webhookAddress(call.input.url as string);
  const removed = await call.parts.webhooks.unsubscribe(call.connection.id, url);
  // Stopping works while the stations are offline too.
  await askEach({ ...call, input: { url: url?.origin } }, 'unsubscribeAlerts').catch(() => {});
  if (url && removed === 0)
    throw new WatchfulError('not_found', 'Alerts do not go to that address. Leave "url" out to stop all.');
  return resultOf({
    words: `Alerts are no longer posted to ${url ?? 'any address of this connection'}`,
    data: { removed },
  });
}

// Real clients that sign in while the owner agrees in Chromium.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { expect, vi } from 'vitest';
import { consent } from './browser.ts';
import { PATIENCE } from './cloud.ts';

/** A loopback server for the browser to come back to. `fields` resolves with the query that it brings. */
async function callbackServer() {
  const { promise: fields, resolve } = Promise.withResolvers();
  const server = createServer(({ url }, response) => {
    response.end('Done.', () => resolve(new URLSearchParams(url.split('?')[1])));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/callback`, fields, close: () => server.close() };
}

/** For a program that has to be told a port. */
export async function freePort(): Promise<string> {
  const { url, close } = await callbackServer();
  await once(close(), 'close');
  return new URL(url).port;
}

/** The official MCP client, given only the address. `agree` acts on the consent page. */
export async function signedInClient(visitor, mcp: string, agree = (url) => consent(visitor, url)) {
  const callback = await callbackServer();
  const kept = {};
  const slot = (name) => ({
    [name]: () => kept[name],
    [`save${name[0].toUpperCase()}${name.slice(1)}`]: (value) => void Object.assign(kept, { [name]: value }),
  });
  const authProvider = {
    ...Object.assign({}, ...['clientInformation', 'tokens', 'codeVerifier', 'discoveryState'].map(slot)),
    redirectUrl: callback.url,
    clientMetadata: { client_name: 'Test assistant', redirect_uris: [callback.url] },
    redirectToAuthorization: (url) => void Object.assign(kept, { url }),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(mcp), { authProvider });
  const newClient = () => new Client({ name: 'test', version: '1' });
  const first = transport();
  await expect(newClient().connect(first)).rejects.toBeInstanceOf(UnauthorizedError);
  await agree(kept.url);
  await first.finishAuth(await callback.fields);
  callback.close();
  const client = newClient();
  await client.connect(transport());
  return { client, tokens: kept.tokens };
}

/** Waits until a program has printed the address at which the owner agrees. */
export function printedAuthorization(program): Promise<string> {
  let printed = '';
  program.all.on('data', (chunk) => {
    printed += chunk;
  });
  const find = () =>
    printed.match(/(http:[!-~]+\/oauth\/authorize\?[\w%&=+.~*-]+)[^!-~]/)?.[1] ?? Promise.reject(new Error(printed));
  return vi.waitFor(find, PATIENCE);
}

// The two ways in which the owner lets this command line in. Each returns the token endpoint's reply.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashOf, newSecret } from '../../firmware/protocol/grant-secrets.ts';
import { AGENT_LEVELS } from '../../firmware/protocol/levels.ts';
import { type Client, orRefusal, postForm, postToCloud } from './cloud-login.ts';

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
const WAIT_MS = 10 * 60_000;
const POLL_MS = 5000;

/** Shows the owner where to go. `code` is what that page must show too. */
export type Invite = (link: string, code?: string) => void;

export async function register(cloud: string): Promise<Client> {
  const body = JSON.stringify({
    client_name: `Command line on ${hostname()}`,
    redirect_uris: ['http://127.0.0.1/callback'],
    grant_types: ['authorization_code', DEVICE_GRANT],
  });
  const reply = await postToCloud(cloud, '/oauth/register', { body, headers: { 'content-type': 'application/json' } });
  return { cloud, client: orRefusal(reply).client_id ?? '' };
}

export async function enrolInBrowser(client: Client, invite: Invite): Promise<Record<string, string>> {
  const [state, code_verifier] = [newSecret(), newSecret()];
  const answer = Promise.withResolvers<Record<string, string>>();
  const server = createServer((request, response) => {
    const fields = new URLSearchParams(request.url?.split('?')[1]);
    if (fields.get('state') !== state) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'text/plain', connection: 'close' });
    response.end('You can close this page, and go back to the terminal.', () =>
      answer.resolve(Object.fromEntries(fields)),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const redirect_uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;
  const query = new URLSearchParams({
    ...{ client_id: client.client, response_type: 'code', scope: 'agent', redirect_uri, state },
    ...{ code_challenge: hashOf(code_verifier), code_challenge_method: 'S256' },
  });
  invite(`${client.cloud}/oauth/authorize?${query}`);
  setTimeout(() => answer.resolve({ error: 'nobody agreed within ten minutes' }), WAIT_MS).unref();
  const fields = await answer.promise;
  server.close().closeAllConnections();
  const { code = '' } = orRefusal(fields);
  return postForm(client, 'token', { grant_type: 'authorization_code', code, code_verifier, redirect_uri });
}

/** The scope `agent` is for loopback alone, so this asks for the camera levels by name. */
export async function enrolByCode(client: Client, invite: Invite): Promise<Record<string, string>> {
  const offer = orRefusal(await postForm(client, 'device', { scope: AGENT_LEVELS.join(' ') }));
  invite(offer.verification_uri_complete ?? '', offer.user_code);
  for (;;) {
    await sleep(POLL_MS);
    const reply = await postForm(client, 'token', { grant_type: DEVICE_GRANT, device_code: offer.device_code ?? '' });
    if (reply.error !== 'authorization_pending') return reply;
  }
}

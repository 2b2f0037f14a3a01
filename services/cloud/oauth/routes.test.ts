import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { callTool, DAY_MS, postMcp, rpc, testCloud } from '../../../test/support/cloud.ts';
import { type GuardedStation, guardedStation, type TestCloud } from '../../../test/support/guarded-station.ts';
import { authorize, CALLBACK, connect, newOwner, type Owner, oauth } from '../../../test/support/owner.ts';
import { GRACE_MS } from './adapter.ts';

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
const MINUTE_MS = 60_000;
let cloud: TestCloud;
let station: GuardedStation;
let owner: Owner;

const status = async (token) => (await postMcp(cloud, { token }, rpc('ping'))).status;
const errorIn = ({ location }) => new URL(location).searchParams.get('error');
const devicesOfStation = async () => (await station.call('describeAccess', {})).devices.map(({ id }) => id);

beforeAll(async () => {
  cloud = await testCloud();
  station = guardedStation();
  owner = await newOwner(cloud).pair(station);
});
afterEach(() => {
  cloud.time.aheadMs = 0;
});
afterAll(async () => {
  station.close();
  await cloud.close();
});

test('a client finds everything from the address, at the root and under the path', async () => {
  const header = (await postMcp(cloud, { token: 'none' }, rpc('ping'))).headers.get('www-authenticate');
  const resource = await (await fetch(header.match(/resource_metadata="(.+?)"/)[1])).json();
  expect(resource).toMatchObject({ resource: `${cloud.publicUrl}/mcp`, scopes_supported: ['ask', 'watch', 'see'] });
  expect(await (await fetch(`${cloud.publicUrl}/.well-known/oauth-protected-resource`)).json()).toEqual(resource);
  for (const suffix of ['', '/mcp']) {
    const response = await fetch(`${cloud.localUrl}/.well-known/oauth-authorization-server${suffix}`, {
      headers: { origin: 'https://page.example' },
    });
    expect(response.headers.get('access-control-allow-origin')).toBeTruthy();
    expect(await response.json()).toMatchObject({
      issuer: resource.authorization_servers[0],
      token_endpoint: `${cloud.publicUrl}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
      scopes_supported: ['ask', 'watch', 'see', 'mcp', 'agent'],
      revocation_endpoint_auth_methods_supported: expect.arrayContaining(['none']),
      grant_types_supported: ['authorization_code', 'refresh_token', DEVICE_GRANT],
    });
  }
});

test.each(['/mcp', '/mcp/', '/shell/mcp', '/shell/mcp/'])('the metadata of %s spells it so', async (path) => {
  const { headers } = await fetch(cloud.localUrl + path, { method: 'POST' });
  const metadata = await fetch(headers.get('www-authenticate').match(/resource_metadata="(.+?)"/)[1]);
  expect((await metadata.json()).resource).toBe(cloud.publicUrl + path);
});

describe('registration', () => {
  test.each([
    [201, { redirect_uris: ['cursor://anysphere.cursor-mcp/oauth/callback'] }],
    [201, { redirect_uris: ['https://claude.ai/cb'], token_endpoint_auth_method: 'client_secret_post' }],
    [
      201,
      {
        redirect_uris: [CALLBACK],
        grant_types: ['implicit', 'authorization_code', 'x'],
        scope: 'email offline_access',
        logo_uri: '?',
      },
    ],
    [201, { redirect_uris: ['http://[::1]:8000/cb', 'com.example.app:/cb', 'vscode://a.b/cb'] }],
    [201, { redirect_uris: ['https://localhost:3000/cb', CALLBACK] }],
    [400, { redirect_uris: ['https://localhost:3000/cb', 'http://a.example/cb'] }],
    [201, { redirect_uris: [CALLBACK], application_type: 'web', scope: 'mcp agent' }],
    [201, { redirect_uris: ['https://a.example/cb'], scope: 'ask watch see mcp agent' }],
    [400, { redirect_uris: ['https://a.example/cb'], scope: 'mcp' }],
    [400, { redirect_uris: [CALLBACK], scope: 'ask ui' }],
    [400, { redirect_uris: ['http://a.example/cb'] }],
    [400, { redirect_uris: ['javascript:alert(1)'] }],
    [400, { redirect_uris: ['https://claude.ai@a.example/cb'] }],
    [400, { redirect_uris: 'https://a.example/cb' }],
    [400, {}],
  ])('answers %i to %j', async (expected, metadata) => {
    expect((await oauth(cloud, 'register', metadata)).status).toBe(expected);
  });

  test('obeys the operator’s patterns', async () => {
    const strict = await testCloud({ policy: { redirectPatterns: ['https://claude.ai/*', 'http://127.0.0.1/*'] } });
    const answers = [];
    for (const uri of [
      'https://claude.ai/cb',
      CALLBACK,
      'https://claude.ai.example/cb',
      'https://a.example/claude.ai/',
    ]) {
      answers.push((await oauth(strict, 'register', { redirect_uris: [uri] })).status);
    }
    await strict.close();
    expect(answers).toEqual([201, 201, 400, 400]);
  });
});

describe('authorization', () => {
  test('gives what the owner granted, whatever was asked for', async () => {
    const asked = {
      scope: 'openid see offline_access email',
      nonce: 'n',
      prompt: 'login',
      resource: `${cloud.publicUrl.toUpperCase()}/mcp/`,
    };
    const helper = await connect(cloud, owner, { level: 'watch', cameras: [station.porch] }, asked);
    expect(helper).toMatchObject({ scope: 'ask watch', expires_in: 3600, token_type: 'Bearer' });
    expect((await callTool(cloud, helper, 'ask', { question: 'Hello?' })).text).toBe(
      'Helper sees Porch at Maple Street.',
    );
    expect(await helper.refresh(undefined, { scope: asked.scope, resource: asked.resource })).toMatchObject({
      scope: 'ask watch',
    });
  });

  test('offers no level above the one asked for, and takes none', async () => {
    const begun = await authorize(cloud, owner, { scope: 'ask' });
    expect((await owner.page(begun.location)).levels).toEqual(['ask']);
    await expect(begun.agree({ level: 'see' })).rejects.toThrow('not what the assistant asked for');
    await expect(begun.agree({ level: 'mcp' })).rejects.toThrow('not what the assistant asked for');
  });

  test('ignores the port on loopback, and nothing else of the address', async () => {
    const { client_id } = await oauth(cloud, 'register', { redirect_uris: ['http://localhost:1234/cb'] });
    expect((await authorize(cloud, owner, { client_id, redirect_uri: 'http://localhost:4321/cb' })).location).toMatch(
      /^\/consent/,
    );
    expect(await authorize(cloud, owner, { client_id, redirect_uri: 'http://localhost:1234/other' })).toMatchObject({
      status: 400,
      location: null,
    });
  });

  test.each([
    ['invalid_request', { code_challenge: undefined, code_challenge_method: undefined }],
    ['invalid_request', { code_challenge_method: 'plain' }],
    ['invalid_target', { resource: 'https://elsewhere.example/mcp' }],
    ['invalid_scope', { scope: 'ui' }],
    ['invalid_scope', { scope: 'mcp', redirect_uri: 'https://claude.ai/cb' }],
    ['invalid_scope', { scope: 'agent', redirect_uri: 'cursor://a/cb' }],
  ])('answers %s to %j', async (error, asked) => {
    const { searchParams } = new URL((await authorize(cloud, owner, asked)).location);
    expect(Object.fromEntries(searchParams)).toMatchObject({ error, iss: cloud.publicUrl });
  });

  test('sends nobody to an unfamiliar address before they have been asked', async () => {
    const asked = { redirect_uri: 'https://a.example/cb' };
    expect(await authorize(cloud, owner, { ...asked, scope: 'mcp' })).toMatchObject({ status: 400, location: null });
    const { next } = await owner.post((await authorize(cloud, owner, asked)).location, {});
    expect((await owner.send(next)).headers.get('location')).toMatch(/^https:\/\/a.example\/cb\?error=access_denied/);
  });

  test('marks an unfamiliar host, whatever the client calls itself', async () => {
    const shown = async (redirect_uri) =>
      (await owner.page((await authorize(cloud, owner, { redirect_uri })).location)).destination;
    expect(await shown('https://claude.ai/cb')).toMatchObject({ host: 'claude.ai', familiar: true });
    expect(await shown('https://сlaude.ai/cb')).toMatchObject({
      host: expect.stringMatching(/^xn--/),
      familiar: false,
    });
  });

  test('cannot be finished in another browser than it began in', async () => {
    const { location } = await authorize(cloud, newOwner(cloud));
    expect(await owner.page(location)).toMatchObject({ page: 'problem' });
  });

  test('tells the client when the owner declines', async () => {
    const { next } = await owner.post((await authorize(cloud, owner)).location, {});
    expect(errorIn({ location: (await owner.send(next)).headers.get('location') })).toBe('access_denied');
  });

  test('a code needs its verifier, works once, and lasts five minutes', async () => {
    const { exchange } = await (await authorize(cloud, owner)).agree();
    expect((await oauth(cloud, 'token', { ...exchange, code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
    cloud.time.aheadMs = 5 * MINUTE_MS;
    expect((await oauth(cloud, 'token', exchange)).error).toBe('invalid_grant');
    cloud.time.aheadMs = 0;
    const { access_token } = await oauth(cloud, 'token', exchange);
    expect(await status(access_token)).toBe(200);
    expect((await oauth(cloud, 'token', exchange)).error).toBe('invalid_grant');
    expect(await status(access_token)).toBe(401);
  });

  test('takes a client that signs with its own key', async () => {
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    const metadata = { token_endpoint_auth_method: 'private_key_jwt', jwks: { keys: [await exportJWK(publicKey)] } };
    const { client_id } = await oauth(cloud, 'register', { redirect_uris: [CALLBACK], ...metadata });
    const { exchange } = await (await authorize(cloud, owner, { client_id })).agree();
    expect((await oauth(cloud, 'token', exchange)).error).toBe('invalid_client');
    const claims = new SignJWT({ iss: client_id, sub: client_id, aud: `${cloud.publicUrl}/oauth/token`, jti: 'one' });
    const client_assertion = await claims.setProtectedHeader({ alg: 'ES256' }).setExpirationTime('5m').sign(privateKey);
    const signed = {
      ...exchange,
      client_assertion,
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    };
    expect(await status((await oauth(cloud, 'token', signed)).access_token)).toBe(200);
  });
});

describe('tokens', () => {
  test('an access token lasts an hour, and a refresh token as long as its connection', async () => {
    const helper = await connect(cloud, owner);
    expect(await status(helper.token)).toBe(200);
    cloud.time.aheadMs = 60 * MINUTE_MS;
    expect(await status(helper.token)).toBe(401);
    cloud.time.aheadMs = 89 * DAY_MS;
    const later = await helper.refresh();
    expect(await status(later.access_token)).toBe(200);
    cloud.time.aheadMs = 91 * DAY_MS;
    expect((await helper.refresh(later.refresh_token)).error).toBe('invalid_grant');

    station.time.aheadMs = 80 * DAY_MS;
    await station.call('renew', { device: helper.id });
    station.time.aheadMs = 0;
    expect(await status((await helper.refresh(later.refresh_token)).access_token)).toBe(200);
  });

  test('refreshes at the same time get one successor, and reuse after the grace ends the connection', async () => {
    const helper = await connect(cloud, owner);
    const replies = await Promise.all([helper.refresh(), helper.refresh(), helper.refresh()]);
    const [successor, ...others] = new Set(replies.map((reply) => reply.refresh_token));
    expect(others).toEqual([]);
    expect(successor).not.toBe(helper.refresh_token);
    for (const { access_token } of replies) expect(await status(access_token)).toBe(200);

    cloud.time.aheadMs = GRACE_MS;
    expect((await helper.refresh()).error).toBe('invalid_grant');
    expect((await helper.refresh(successor)).error).toBe('invalid_grant');
    expect(await status(replies[0].access_token)).toBe(401);
    expect(await devicesOfStation()).not.toContain(helper.id);
  });

  test('only its own client can revoke a token, and the refresh token takes the connection with it', async () => {
    const [helper, other] = [await connect(cloud, owner), await connect(cloud, owner)];
    const foreign = await oauth(cloud, 'revoke', { client_id: other.client_id, token: helper.refresh_token });
    expect(foreign.error).toBe('invalid_grant');
    expect(await status(helper.token)).toBe(200);
    await oauth(cloud, 'revoke', { client_id: helper.client_id, token: helper.token });
    expect(await status(helper.token)).toBe(401);
    const { access_token, refresh_token } = await helper.refresh();
    expect(await status(access_token)).toBe(200);
    await oauth(cloud, 'revoke', { client_id: helper.client_id, token: refresh_token });
    expect(await status(access_token)).toBe(401);
    expect(await devicesOfStation()).not.toContain(helper.id);
  });

  test('a terminal’s token and a camera’s are each good only at their own resource', async () => {
    const terminal = await connect(cloud, owner, { level: 'mcp' }, { resource: `${cloud.publicUrl}/shell/mcp` });
    const helper = await connect(cloud, owner, { level: 'see' }, { scope: 'ask watch see mcp agent' });
    const { key } = await station.call('createAgentKey', { name: 'Script' });
    expect(terminal).toMatchObject({ scope: 'mcp', expires_in: 1800 });
    expect(await status(terminal.token)).toBe(401);
    expect(await cloud.access.authenticateTerminal(terminal.token)).toMatchObject({ id: terminal.id });
    for (const token of [helper.token, key]) expect(await cloud.access.authenticateTerminal(token)).toBeUndefined();
    expect((await helper.refresh(undefined, { resource: `${cloud.publicUrl}/shell/mcp` })).error).toBe(
      'invalid_target',
    );
    const both = new URLSearchParams({
      grant_type: 'refresh_token',
      client_id: helper.client_id,
      refresh_token: helper.refresh_token,
    });
    for (const path of ['/mcp', '/shell/mcp']) both.append('resource', cloud.publicUrl + path);
    const refused = await fetch(`${cloud.localUrl}/oauth/token`, { method: 'POST', body: both });
    expect((await refused.json()).error).toBe('invalid_target');
    cloud.time.aheadMs = 30 * DAY_MS;
    expect((await terminal.refresh()).error).toBe('invalid_grant');
  });

  test('the cloud’s files hold no token, key or question', async () => {
    const helper = await connect(cloud, owner);
    const { key } = await station.call('createAgentKey', { name: 'Searcher' });
    await callTool(cloud, helper, 'ask', { question: 'Is the zebra home?' });
    const [{ key: stationKey }] = (await cloud.access.connection(helper.id)).stations;
    const stored = readdirSync(cloud.dataFolder)
      .map((file) => readFileSync(join(cloud.dataFolder, file), 'latin1'))
      .join();
    expect(stored).toContain('Searcher');
    for (const secret of [helper.token, helper.refresh_token, key, stationKey, 'zebra', 'Porch'])
      expect(stored.includes(secret)).toBe(false);
  });
});

test('a device signs in by a code, typed in any way', async () => {
  const { client_id } = await oauth(cloud, 'register', { client_name: 'Kiosk', grant_types: [DEVICE_GRANT] });
  expect((await oauth(cloud, 'device', { client_id, scope: 'mcp' })).error).toBe('invalid_scope');
  const { device_code, user_code, verification_uri } = await oauth(cloud, 'device', { client_id });
  const poll = () => oauth(cloud, 'token', { grant_type: DEVICE_GRANT, client_id, device_code });
  expect((await poll()).error).toBe('authorization_pending');
  const path = `${verification_uri}?user_code=${encodeURIComponent(` ${user_code.toLowerCase().replace('-', ' ')}`)}`;
  expect(await owner.page(path)).toMatchObject({ name: 'Kiosk', userCode: user_code });
  await owner.agree(path);
  const tokens = await poll();
  expect(tokens).toMatchObject({ scope: 'ask', refresh_token: expect.any(String) });
  expect(await status(tokens.access_token)).toBe(200);
  expect(await owner.page(path)).toMatchObject({ page: 'device', message: expect.stringContaining('was used') });
});

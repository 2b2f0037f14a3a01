import { once } from 'node:events';
import { get } from 'node:http';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { grant, postMcp, rpc, testCloud, testStation } from '../../../test/support/cloud.ts';
import { TOOLS } from './catalogue.ts';

const time = { nowMs: Date.now() };
const cloud = await testCloud({ clock: () => time.nowMs, allowedOrigins: ['https://chat.example'] });
const station = await testStation(cloud);
const connect = () => grant(cloud.parts, [station]);
afterAll(() => [station.link.close(), cloud.close()][1]);

const ASK = rpc('tools/call', { name: 'ask', arguments: { question: 'Anyone?' } });
const NOTIFICATION = { jsonrpc: '2.0', method: 'notifications/initialized' };

test('a bare call is answered as JSON, whatever type curl gives it', async () => {
  for (const type of ['application/json', 'application/json; charset=UTF-8', 'application/x-www-form-urlencoded']) {
    const response = await postMcp(cloud, await connect(), ASK, { 'content-type': type, accept: '' });
    expect(response.headers.get('content-type')).toMatch(/^application\/json/);
    expect(await response.json()).toMatchObject({
      id: 1,
      result: { content: [{ text: 'All is well at Maple Street.' }], structuredContent: { verdict: 'seen' } },
    });
  }
});

test('each revision is agreed to, and an unknown one gets the latest with a handshake', async () => {
  const connection = await connect();
  for (const revision of ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '1999-01-01']) {
    const { result } = await (
      await postMcp(cloud, connection, rpc('initialize', { protocolVersion: revision }))
    ).json();
    expect(result.protocolVersion).toBe(revision.startsWith('1999') ? '2025-11-25' : revision);
    expect((await postMcp(cloud, connection, ASK, { 'mcp-protocol-version': revision })).status).toBe(
      revision.startsWith('1999') ? 400 : 200,
    );
  }
});

test('batches stay arrays, notifications get 202, and GET is 405', async () => {
  const connection = await connect();
  const post = (body) => postMcp(cloud, connection, body);
  expect(await (await post([rpc('ping')])).json()).toEqual([{ jsonrpc: '2.0', id: 1, result: {} }]);
  expect(await (await post([rpc('ping', {}, 0), NOTIFICATION, 7, rpc('constructor', {}, 'b')])).json()).toMatchObject([
    { id: 0, result: {} },
    { id: null, error: { code: -32600 } },
    { id: 'b', error: { code: -32601 } },
  ]);
  for (const body of [NOTIFICATION, [NOTIFICATION]]) {
    const response = await post(body);
    expect([response.status, await response.text()]).toEqual([202, '']);
  }
  const got = await fetch(`${cloud.localUrl}/mcp`);
  expect([got.status, got.headers.get('allow')]).toEqual([405, 'POST, OPTIONS']);
});

test.each([
  ['no JSON', '{"jsonrpc":', 400, 'not JSON'],
  ['no body', '', 400, 'not JSON'],
  ['no method', { jsonrpc: '2.0', id: 1 }, 400, 'no "method"'],
  ['an empty batch', [], 400, '1 to 50'],
  ['51 calls', Array(51).fill(ASK), 400, '1 to 50'],
  ['over 1 MiB', ' '.repeat(1024 * 1024 + 1), 413, '1 MiB'],
  ['an unknown tool', rpc('tools/call', { name: 'addCamera' }), 200, 'no tool'],
])('%s gets an error that names the cause', async (_, body, status, cause) => {
  const response = await postMcp(cloud, await connect(), body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
});

test('a connection gets bursts of 60 and then two calls a second, and others are not affected', async () => {
  const connection = await connect();
  const pings = async (count) => postMcp(cloud, connection, Array(count).fill(rpc('ping')));
  expect([(await pings(50)).status, (await pings(10)).status]).toEqual([200, 200]);
  const refused = await pings(6);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '3']);
  expect((await refused.json()).error.message).toContain('120 calls a minute');
  expect((await postMcp(cloud, await connect(), ASK)).status).toBe(200);
  time.nowMs += 3000;
  expect([(await pings(6)).status, (await pings(1)).status]).toEqual([200, 429]);
});

test('a browser can read the 401 and where it points', async () => {
  const origin = 'https://inspector.example';
  const bare = await fetch(`${cloud.localUrl}/mcp`, { method: 'POST', headers: { origin } });
  expect(bare.status).toBe(401);
  expect(Object.fromEntries(bare.headers)).toMatchObject({
    'www-authenticate': `Bearer resource_metadata="${cloud.publicUrl}/.well-known/oauth-protected-resource/mcp", scope="ask watch see"`,
    'access-control-allow-origin': '*',
    'access-control-expose-headers': expect.stringContaining('WWW-Authenticate'),
  });
  expect((await postMcp(cloud, { token: 'wak_wrong' }, ASK)).headers.get('www-authenticate')).toContain(
    'invalid_token',
  );
  const headers = { origin, 'access-control-request-headers': 'authorization,mcp-name' };
  const preflight = await fetch(`${cloud.localUrl}/mcp`, { method: 'OPTIONS', headers });
  expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([
    204,
    'authorization,mcp-name',
  ]);
});

test('a cloud at home refuses foreign pages and foreign names', async () => {
  const connection = await connect();
  const origins = ['https://other.example', 'null', 'http://localhost:6274', 'https://chat.example'];
  const statuses = await Promise.all(
    origins.map(async (origin) => (await postMcp(cloud, connection, ASK, { origin })).status),
  );
  expect(statuses).toEqual([403, 403, 200, 200]);
  expect((await fetch(`${cloud.localUrl}/mcp`, { method: 'POST', headers: { origin: origins[0] } })).status).toBe(401);
  const statusOf = async (path, headers) =>
    (await once(get(cloud.localUrl + path, { headers }), 'response'))[0].resume().statusCode;
  expect(await statusOf('/healthz', { host: 'other.example' })).toBe(403);
  expect(await statusOf('/healthz', { host: '[::1]:80' })).toBe(200);
  expect(await statusOf('/metrics', { 'x-forwarded-for': '203.0.113.9' })).toBe(403);
  expect(await (await fetch(`${cloud.localUrl}/metrics`)).text()).toMatch(
    /^watchful_linked_stations 1$.*^watchful_tool_calls_total\{tool="ask",outcome="ok"\} \d/ms,
  );
});

test('the stateless revision takes only a name encoded, and leaves out an id that it cannot read', async () => {
  const connection = await connect();
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const call = { ...ASK, params: { ...ASK.params, _meta } };
  const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'ask' };
  const encoding = (name) => ({ ...headers, [name]: `=?base64?${btoa(headers[name])}?=` });
  const post = async (...request) => (await postMcp(cloud, connection, ...request)).json();
  expect((await post(call, encoding('mcp-name'))).result.resultType).toBe('complete');
  expect((await post(call, encoding('mcp-method'))).error.code).toBe(-32020);
  for (const body of ['{', { ...call, id: null }]) {
    expect(Object.keys(await post(body, headers))).toEqual(['jsonrpc', 'error']);
    expect((await post(body)).id).toBeNull();
  }
});

test('no message makes the cloud fail', async () => {
  const connection = await connect();
  const value = fc.jsonValue({ maxDepth: 2 });
  const names = fc.constantFrom('question', 'station', 'after', 'moment', 'at', 'limit', 'id', 'cursor', '__proto__');
  const params = fc.record(
    {
      name: fc.oneof(fc.constantFrom(...TOOLS.keys()), value),
      arguments: fc.oneof(fc.dictionary(names, value, { maxKeys: 2 }), value),
      _meta: value,
    },
    { requiredKeys: ['name'] },
  );
  const message = fc.oneof(
    value,
    fc.tuple(fc.constantFrom('tools/call', 'initialize'), params).map(([method, given]) => rpc(method, given)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 10 }), async (batch) => {
      time.nowMs += 10_000;
      const response = await postMcp(cloud, connection, batch);
      expect(response.status).toBe(200);
      expect(await response.text()).not.toContain('went wrong');
    }),
    { seed: 11, numRuns: 150 },
  );
});

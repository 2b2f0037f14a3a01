import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { grant, testCloud, testStation } from './support/cloud.ts';
import { scratchFolder } from './support/scratch.ts';

const cloud = await testCloud();
const station = await testStation(cloud);

// The suite cannot send a token, so this adds one, of a fresh connection that has calls to spare.
const proxy = createServer(async (incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${(await grant(cloud.parts, [station])).token}` };
  const forwarded = request(cloud.localUrl + incoming.url, { method: incoming.method, headers }, (response) => {
    response.pipe(outgoing.writeHead(response.statusCode, response.headers));
  });
  incoming.pipe(forwarded);
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
afterAll(() => [proxy.close().closeAllConnections(), station.link.close(), cloud.close()][2]);

/** Each lists the checks that need the suite's own fixture tools, prompts or resources. */
const SCENARIOS = [
  ['server-initialize', '2025-11-25', []],
  ['ping', '2025-11-25', []],
  ['tools-list', '2025-11-25', []],
  ['tools-list', '2026-07-28', []],
  ['dns-rebinding-protection', '2025-11-25', []],
  ['http-header-validation', '2026-07-28', []],
  [
    'server-stateless',
    '2026-07-28',
    [
      'sep-2575-server-rejects-undeclared-capability',
      'sep-2575-missing-capability-http-400',
      'sep-2575-http-server-no-independent-requests-on-stream',
      'sep-2575-server-no-log-without-loglevel',
    ],
  ],
  [
    'caching',
    '2026-07-28',
    [
      'sep-2549-prompts-list-caching-hints',
      'sep-2549-resources-list-caching-hints',
      'sep-2549-resources-templates-list-caching-hints',
    ],
  ],
];

test.each(SCENARIOS)('conformance: %s on %s', async (scenario, revision, needFixtures) => {
  const results = scratchFolder();
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  const args = [
    'server',
    '--url',
    url,
    '--scenario',
    scenario,
    '--spec-version',
    revision,
    '--timeout',
    '100000',
    '-o',
    results,
  ];
  await execa('conformance', args, { preferLocal: true, reject: false });
  const checks = JSON.parse(readFileSync(globSync(join(results, '**/checks.json'))[0], 'utf8'));
  const failed = checks.filter(
    ({ id, status }) => ['FAILURE', 'WARNING'].includes(status) && !needFixtures.includes(id),
  );
  expect(failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`)).toEqual([]);
  expect(checks.some(({ status }) => status === 'SUCCESS')).toBe(true);
});

test.each([
  ['legacy', '2025-11-25'],
  ['auto', '2026-07-28'],
])('the official client, in its %s mode, asks on %s', async (mode, revision) => {
  const headers = { authorization: `Bearer ${(await grant(cloud.parts, [station])).token}` };
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${cloud.publicUrl}/mcp`), { requestInit: { headers } }),
  );
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect((await client.listTools()).tools).toHaveLength(11);
  expect(await client.callTool({ name: 'ask', arguments: { question: 'Anyone?' } })).toMatchObject({
    structuredContent: { verdict: 'seen' },
  });
  await client.close();
});

// The real `watchful up`, real clients, and an owner in Chromium.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { consent, launchBrowser, newVisitor, setUpOwner, type Visitor } from './support/browser.ts';
import { callTool, PATIENCE, postMcp, rpc } from './support/cloud.ts';
import { oauth } from './support/owner.ts';
import { scratchFolder } from './support/scratch.ts';
import { freePort, printedAuthorization, signedInClient } from './support/sign-in.ts';
import { jsonLines, startWatchful, watchful, watchfulJson } from './support/watchful.ts';

const QUESTION = 'When did you last see a dog?';
const HISTORY = [
  { type: 'station', format: 1, name: 'Maple Street', timezone: 'UTC' },
  { type: 'camera', id: 'c1', name: 'Porch' },
  { type: 'camera', id: 'c2', name: 'Bedroom' },
  ...['c1', 'c2'].flatMap((camera, index) => {
    const [from, to] = [60, 59].map((minutes) => new Date(Date.now() - (minutes - 10 * index) * 60_000).toISOString());
    return [
      { type: 'coverage', camera, from, to },
      { type: 'moment', id: `m${index}`, camera, label: 'dog', from, to },
    ];
  }),
];
const data = ['--data', scratchFolder()];
const tool = (name) => join(import.meta.dirname, '../node_modules/.bin', name);
let up: Awaited<ReturnType<typeof startWatchful>>;
let browser: Browser;
let owner: Visitor;
let origin: string;
let earlyKey: string;

beforeAll(async () => {
  const file = join(scratchFolder(), 'history.jsonl');
  writeFileSync(file, HISTORY.map((record) => JSON.stringify(record)).join('\n'));
  await watchfulJson(['import', file, ...data]);
  earlyKey = (await watchful(['key', 'create', 'Early', ...data])).stdout;
  [up, browser] = await Promise.all([startWatchful(['up', '--port', '0', '--no-demo', ...data]), launchBrowser()]);
  origin = new URL(up.ready.mcp).origin;
  owner = await newVisitor(browser);
  await setUpOwner(owner, (await watchfulJson(['pair', ...data]))[0].link);
});
afterAll(() => Promise.all([up?.stop(), browser?.close()]));

test('the official MCP client signs in from the address alone, and gets only the granted camera', async () => {
  await owner.context.clearCookies();
  const { client, tokens } = await signedInClient(owner, up.ready.mcp, async (url) => {
    await owner.page.goto(String(url));
    await owner.press('Sign in with a passkey');
    await owner.heading('Connect Test assistant?');
    await consent(owner, owner.page.url(), { without: ['Bedroom'] });
  });
  expect(tokens.scope).toBe('ask');
  const answer = JSON.stringify(await client.callTool({ name: 'ask', arguments: { question: QUESTION } }));
  expect(answer).toContain('Porch');
  expect(answer).not.toContain('Bedroom');
  await client.close();
  expect(owner.faults).toEqual([]);
});

test('MCP Inspector signs in and asks', async () => {
  const call = `--method tools/call --tool-name ask --tool-arg "question=${QUESTION}"`;
  const env = {
    ...{ HOME: scratchFolder(), INSPECTOR: tool('mcp-inspector'), MCP: up.ready.mcp, MCP_AUTO_OPEN_ENABLED: 'false' },
    MCP_INSPECTOR_SECRET_STORE: 'memory',
    MCP_OAUTH_CALLBACK_URL: `http://127.0.0.1:${await freePort()}/oauth/callback`,
  };
  // It signs in only on a terminal, which `script` gives it.
  const inspector = execa('script', ['-qec', `"$INSPECTOR" --cli "$MCP" ${call}`, '/dev/null'], {
    env,
    all: true,
    timeout: 110_000,
  });
  await consent(owner, await printedAuthorization(inspector));
  expect((await inspector).stdout).toContain('Bedroom');
});

test('the authorization server passes the conformance scenarios', async () => {
  const port = await freePort();
  const { client_id } = await oauth({ localUrl: origin }, 'register', {
    redirect_uris: [`http://127.0.0.1:${port}/callback`],
  });
  const args = ['authorization', '--url', origin, '--client-id', client_id, '--resource', up.ready.mcp, '--port', port];
  const suite = execa(tool('conformance'), args, { cwd: scratchFolder(), all: true, timeout: 110_000 });
  await consent(owner, await printedAuthorization(suite));
  const { all } = await suite;
  expect(all).toMatch(/[1-9]\d* passed, 0 failed/);
});

test('a key that was made while the hub was stopped works once it runs', async () => {
  expect((await callTool({ localUrl: origin }, { token: earlyKey }, 'ask', { question: QUESTION })).text).toContain(
    'Bedroom',
  );
});

test('watchful key makes, limits, lists and ends a key', async () => {
  const token = (await watchful(['key', 'create', 'Porch light', '--camera', 'porch', ...data])).stdout;
  expect(token).toMatch(/^wak_\S+$/);
  expect((await callTool({ localUrl: origin }, { token }, 'ask', { question: QUESTION })).text).toContain('Porch');
  expect((await watchful(['key', 'list', ...data])).stdout).toMatch(/Agent · Porch light .*ask, 1 camera/);
  await watchfulJson(['key', 'off', 'porch LIGHT', ...data]);
  expect((await postMcp({ localUrl: origin }, { token }, rpc('ping'))).status).toBe(401);
  expect((await watchful(['key', 'activity', ...data])).stdout).toContain(`Agent · Porch light: ask ${QUESTION}`);
});

test.each([[[]], [['--headless']]])('watchful login %j enrols the command line', async (flags) => {
  const mine = ['--data', scratchFolder()];
  const login = watchful(['login', origin, '--json', ...flags, ...mine], { timeout: 110_000 });
  const link = await new Promise((resolve) => login.stdout.once('data', (line) => resolve(JSON.parse(line).link)));
  await consent(owner, link);
  expect(jsonLines((await login).stdout)[1].scope).toBe(flags.length ? 'ask' : 'ask agent');
  const [{ token }] = await watchfulJson(['login', '--token', ...mine]);
  expect((await watchfulJson(['login', '--ask', QUESTION, ...mine]))[0]).toMatchObject({ verdict: 'seen' });
  await watchfulJson(['login', '--remove', ...mine]);
  expect((await postMcp({ localUrl: origin }, { token }, rpc('ping'))).status).toBe(401);
});

test('watchful pair moves the station to a cloud elsewhere, and back', async () => {
  const nowhere = await watchful(['pair', `http://127.0.0.1:${await freePort()}`, ...data]);
  expect(nowhere).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('cannot be reached') });
  const cloud = await startWatchful(['cloud', '--port', '0', '--data', scratchFolder()]);
  try {
    const elsewhere = new URL(cloud.ready.mcp).origin;
    const pairing = watchful(['pair', elsewhere, '--json', ...data], { timeout: 110_000 });
    const link = await new Promise((resolve) => pairing.stdout.once('data', (line) => resolve(JSON.parse(line).link)));
    await setUpOwner(owner, link);
    expect(jsonLines((await pairing).stdout)[1]).toEqual({ paired: elsewhere });
    const [{ key }] = await watchfulJson(['key', 'create', 'Far', ...data]);
    expect((await callTool({ localUrl: elsewhere }, { token: key }, 'ask', { question: QUESTION })).text).toContain(
      'Bedroom',
    );

    await watchfulJson(['pair', '--remove', '--yes', ...data]);
    expect((await postMcp({ localUrl: elsewhere }, { token: key }, rpc('ping'))).status).toBe(401);
    const [near] = await watchfulJson(['key', 'create', 'Near', ...data]);
    await vi.waitFor(
      async () => expect((await postMcp({ localUrl: origin }, { token: near.key }, rpc('ping'))).status).toBe(200),
      PATIENCE,
    );
  } finally {
    await cloud.stop();
  }
});

// A cloud, a station and an SSH server for one test file, with a fresh MCP client for each test.
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from 'vitest';
import { alertReceiver } from './alert-receiver.ts';
import { PATIENCE, testCloud } from './cloud.ts';
import { newOwner } from './owner.ts';
import { freePort } from './sign-in.ts';
import { startSshd } from './sshd.ts';
import { connectForTerminals, setUpTerminals, terminalClient, terminalStation } from './terminal.ts';

export const pushService = await alertReceiver();
export const cloud = await testCloud({ guard: pushService.guard });
export const sshd = await startSshd({ port: Number(await freePort()) });
export const station = terminalStation({ times: { graceMs: 300 } });
export const owner = await newOwner(cloud).pair(station);
export const WANTED = { endpointId: 'nas', reason: 'See why it is full' };
export let helper: Awaited<ReturnType<typeof connectForTerminals>>;
export let assistant: Awaited<ReturnType<typeof terminalClient>>;

beforeAll(async () => sshd.authorize(await setUpTerminals(station.call, sshd)));
beforeEach(async () => {
  // The cloud counts an address's sign-ins by the minute.
  helper ??= await connectForTerminals(cloud, owner);
  for (const { time } of [cloud, station]) time.aheadMs += 40_000;
  assistant = await terminalClient(cloud, helper);
});
afterEach(() => assistant.client.close());
afterAll(async () => {
  station.close();
  await Promise.all([cloud.close(), sshd.close(), pushService.close()]);
});

export const failure = (promise) =>
  promise.then(
    () => 'it worked',
    (error) => error.message,
  );
export const sessionOf = async (id) =>
  (await station.call('describeTerminals', {})).sessions.find((it) => it.sessionId === id);
export const ended = (id, detail) =>
  vi.waitFor(async () => expect((await sessionOf(id)).detail).toMatch(detail), PATIENCE);
export const activity = async () => (await station.call('listActivity', { device: helper.id })).entries.reverse();
export const send = (token, body, headers = {}, method = 'POST') =>
  fetch(`${cloud.localUrl}/shell/mcp`, {
    method,
    headers: { authorization: `Bearer ${token}`, ...headers },
    body: body && JSON.stringify(body),
  });

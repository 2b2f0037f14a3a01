import { expect, test, vi } from 'vitest';
import { callTool, PATIENCE, rpc } from '../../../test/support/cloud.ts';
import { connect } from '../../../test/support/owner.ts';
import {
  activity,
  assistant,
  cloud,
  helper,
  owner,
  send,
  sshd,
  station,
  WANTED,
} from '../../../test/support/terminal-home.ts';

test('a flood says what was missed, delays no camera question, and ctrl:c stops it past the limit of calls', async () => {
  const camera = await connect(cloud, owner);
  const sessionId = await assistant.open(owner);
  await assistant.run(sessionId, 'yes 日本語');
  await vi.waitUntil(() => assistant.notices.some(({ offset }) => offset > 2_000_000), PATIENCE);
  const read = await assistant.tool('read_output', { sessionId, limit: 1e9 });
  expect([read.missedBytes, read.hasMore]).toEqual([read.startOffset, true]);
  expect(read.missedBytes).toBeGreaterThan(900_000);
  expect(read.output).toMatch(/^[日本語\r\n]{20000,30000}$/);
  expect((await callTool(cloud, camera, 'ask', { question: 'Anyone?' })).text).toContain('Helper sees');

  const headers = { 'mcp-session-id': assistant.transport.sessionId };
  while ((await send(helper.token, rpc('ping'), headers)).status !== 429);
  await assistant.tool('send_keys', { sessionId, keys: ['ctrl:c'] });
  await vi.waitFor(async () => {
    const { bytes } = await station.call('getTerminalOutput', { sessionId });
    expect(Buffer.from(bytes).toString().slice(-7)).toBe('ready> ');
  }, PATIENCE);
});

test('characters survive when the machine and the reader both split them', async () => {
  const sessionId = await assistant.open(owner);
  const command = String.raw`for b in 3c c3 a9 e6 97 a5 f0 9f 90 95 3e; do printf "\x$b"; sleep 0.02; done`;
  const { endOffset } = await assistant.run(sessionId, command);
  expect(await assistant.readUntil(sessionId, /<.*>/, endOffset)).toContain('<é日🐕>');
  const typed = await assistant.run(sessionId, 'echo 🐕é日');
  expect(await assistant.readUntil(sessionId, /\r🐕é日\r\n/, typed.endOffset, 2)).not.toContain('\ufffd');
});

test('bad input is named, and types nothing', async () => {
  const sessionId = await assistant.open(owner);
  const faults = [
    ['send_keys', { sessionId, keys: ['text:echo typed', 'hunter2'] }, 'Put "text:" before'],
    ['send_keys', { sessionId, keys: [`text:${'x'.repeat(20_000)}`] }, 'at most 16384 bytes'],
    ['send_keys', { sessionId, keys: 'enter' }, '"keys"'],
    ['read_output', { sessionId, afterOffset: 1e9 }, 'past the output'],
    ['read_output', { sessionId, offset: 1 }, 'no argument "offset"'],
    ['create_session', { endpointId: 'nas', reason: ' ' }, '"reason": is empty'],
    ['create_session', { ...WANTED, endpointId: 'router' }, 'There are: nas.'],
    ['manage_endpoints', { action: 'create', data: { host: 'nas.test' } }, '"data.username"'],
    ['manage_endpoints', { action: 'create', data: { host: 'a; b', username: 'x' } }, 'not a host name'],
    ['manage_endpoints', { action: 'create', data: { host: 'station.test', username: 'x' } }, 'the station itself'],
    ['manage_endpoints', { action: 'create', data: sshd.endpoint }, 'exists'],
    ['manage_keys', { action: 'create' }, '"action"'],
  ];
  for (const [name, input, words] of faults) await expect(assistant.tool(name, input)).rejects.toThrow(words);
  expect((await assistant.tool('read_output', { sessionId })).output).not.toContain('typed');
  expect(JSON.stringify(await activity())).not.toContain('hunter2');
});

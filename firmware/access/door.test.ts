// Every row of the request table, at every level: at the station's door, and through the cloud.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { PATIENCE, postMcp, rpc } from '../../test/support/cloud.ts';
import { type GuardedStation, guardedStation, ownCloud, type TestCloud } from '../../test/support/guarded-station.ts';
import { connect, newOwner, type Owner } from '../../test/support/owner.ts';
import { LIMITS } from '../protocol/limits.ts';
import { requests } from '../protocol/requests.ts';

const PASSWORD = 'correct horse battery';
const OPEN_TO = { ask: ['ask'], watch: ['ask', 'watch'], see: ['ask', 'watch', 'see'], mcp: [] };
/** The contract's own table, so that a row that is given the wrong level is noticed. */
const TOOLS = {
  ask: ['ask', 'find_moments', 'list_cameras', 'list_alerts', 'subscribe_alerts', 'unsubscribe_alerts'],
  watch: ['start_watching', 'stop_watching', 'list_watches'],
  see: ['get_picture', 'get_clip'],
};
const rows = Object.entries(requests);
const holders = {};
let station: GuardedStation;
let cloud: TestCloud;
let owner: Owner;

const codeOf = (attempt) =>
  attempt.then(
    () => 'done',
    (error) => error.code,
  );
const keyOf = async ({ id }) => (await cloud.access.connection(id)).stations[0].key;
/** Refills each connection's allowance of calls. */
function letTimePass() {
  station.time.aheadMs += 1000;
  cloud.time.aheadMs += 1000;
}

beforeAll(async () => {
  ({ station, cloud } = await ownCloud(guardedStation()));
  owner = await newOwner(cloud).pair(station);
  await station.call('changePassword', { password: PASSWORD });
  for (const level of Object.keys(OPEN_TO)) {
    const helper = await connect(cloud, owner, { level }, { scope: level });
    holders[level] = { ...helper, key: await keyOf(helper) };
  }
});
afterAll(async () => {
  station.close();
  await cloud.close();
});

describe.each(Object.keys(OPEN_TO))('at the level %s', (level) => {
  test('the station refuses every request above it, whatever a cloud sends', async () => {
    for (const [name, row] of rows) {
      letTimePass();
      station.reached.length = 0;
      const allowed = level === 'mcp' ? !!row.terminal : OPEN_TO[level].includes(row.level);
      const code = await codeOf(
        cloud.parts.stations.to(station.id)('request', { key: holders[level].key, name, input: {} }),
      );
      if (allowed) expect(['done', 'invalid'], name).toContain(code);
      else expect({ name, code, reached: station.reached }).toEqual({ name, code: 'forbidden', reached: [] });
    }
  });

  if (level === 'mcp') return;
  test('the cloud lists only its tools, and relays no other request', async () => {
    const send = async (...call) => (await postMcp(cloud, holders[level], rpc(...call))).json();
    const granted = OPEN_TO[level].flatMap((each) => TOOLS[each]);
    const listed = (await send('tools/list')).result.tools.map(({ name }) => name);
    expect(
      Object.values(TOOLS)
        .flat()
        .filter((name) => listed.includes(name)),
    ).toEqual(granted);
    const before = await station.call('listActivity', { device: holders[level].id, limit: 500 });
    for (const [name, { tool, level: needed }] of rows.filter(([, row]) => !OPEN_TO[level].includes(row.level))) {
      letTimePass();
      const { result, error } = await send('tools/call', { name: tool?.name ?? name, arguments: {} });
      if (tool) expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(needed) }] });
      else expect(error ?? result.isError, name).toBeTruthy();
    }
    const refusedTools = rows
      .filter(([, row]) => row.tool && !OPEN_TO[level].includes(row.level))
      .map(([name]) => [name, 'refused']);
    await vi.waitFor(async () => {
      const { entries } = await station.call('listActivity', { device: holders[level].id, limit: 500 });
      const fresh = entries.filter(({ id }) => id > (before.entries[0]?.id ?? 0));
      expect(fresh.map(({ request, outcome }) => [request, outcome]).sort()).toEqual(refusedTools.sort());
    }, PATIENCE);
  });
});

test('no request is served without a key, or with one that is made up or from elsewhere', async () => {
  const other = guardedStation();
  const [head, body] = holders.see.key.split('.');
  const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${body}.`;
  const atHome = (await station.door.signIn({ password: PASSWORD })).key;
  for (const key of [
    undefined,
    '',
    `${head}.${body}.AAAA`,
    unsigned,
    await other.access.identity.keyFor(holders.see.id),
    atHome,
  ]) {
    for (const [name] of rows) expect(await codeOf(station.door.link(key, name, {})), name).toBe('unauthorized');
  }
  expect(await codeOf(station.door.console(holders.see.key, 'ask', { question: 'Hello?' }))).toBe('unauthorized');
  expect(await codeOf(station.door.console(atHome, 'describeAccess', {}))).toBe('done');
  other.close();
});

test('a request that is not in the table does not exist', async () => {
  for (const name of ['constructor', '__proto__', 'Ask']) {
    expect(await codeOf(station.door.link(holders.see.key, name, {}))).toBe('not_found');
  }
});

test('a reply in flight is withheld when its connection is turned off, paused or loses a camera', async () => {
  const changes = {
    unauthorized: (device) => station.call('turnOff', { device }),
    forbidden: (device) => station.call('chooseCameras', { device, cameras: ['porch'] }),
  };
  for (const [code, change] of Object.entries(changes)) {
    const helper = await connect(cloud, owner);
    station.handlers.listCameras = () => change(helper.id);
    expect(await codeOf(station.door.link(await keyOf(helper), 'listCameras', {}))).toBe(code);
  }
  station.handlers.listCameras = () => station.call('pauseAll', { paused: true });
  await expect(station.door.link(holders.ask.key, 'listCameras', {})).rejects.toThrow('paused');
  await station.call('pauseAll', { paused: false });
});

test('a camera that is added later starts left out', async () => {
  station.cameras.add({ name: 'Bedroom', source: 'rtsp://127.0.0.1:9/bedroom' });
  const { text } = await station.door.link(holders.see.key, 'ask', { question: 'Hello?' });
  expect(text).toBe('Helper sees Hall and Porch at Maple Street.');
});

test('the activity has each request under the connection’s name, and no password', async () => {
  const { id } = await station.call('createAgentKey', { name: 'Script' });
  const key = await station.access.identity.keyFor(id);
  await station.door.link(key, 'ask', { question: 'Is anyone\nhome?' });
  await codeOf(station.door.link(key, 'changePassword', { password: 'a secret of mine' }));
  await station.door.link(key, 'subscribeAlerts', { url: 'https://me:secret@hooks.example/token' });
  await station.call('turnOff', { device: 'script' });
  await codeOf(station.door.link(key, 'listCameras', {}));
  const { entries } = await station.call('listActivity', { device: id });
  expect(entries.map(({ label, request, subject, outcome }) => [label, request, subject, outcome])).toEqual([
    ['Agent · Script', 'listCameras', '', 'refused'],
    ['Agent · Script', 'subscribeAlerts', 'https://hooks.example', 'done'],
    ['Agent · Script', 'changePassword', '', 'refused'],
    ['Agent · Script', 'ask', 'Is anyone home?', 'done'],
  ]);
});

test('the owner’s polling is noted once, and each of their changes every time', async () => {
  const { key, device } = await station.door.signIn({ password: PASSWORD });
  for (const paused of [true, false, true, false]) {
    await station.door.console(key, 'pauseAll', { paused });
    await station.door.console(key, 'describeAccess', {});
  }
  const { entries } = await station.call('listActivity', { device });
  expect(entries.map(({ request }) => request).sort()).toEqual([
    'describeAccess',
    ...Array(4).fill('pauseAll'),
    'signIn',
  ]);
});

test('the station counts calls too, and guesses at its password', async () => {
  const key = await keyOf(await connect(cloud, owner));
  const flood = Array.from({ length: 5 * LIMITS.callBurst }, () =>
    codeOf(station.door.link(key, 'ask', { question: '?' })),
  );
  expect(await Promise.all(flood)).toContain('limit');
  const guesses = Array.from({ length: 12 }, () => codeOf(station.door.signIn({ password: 'guess' })));
  expect(new Set(await Promise.all(guesses))).toEqual(new Set(['forbidden', 'limit']));
});

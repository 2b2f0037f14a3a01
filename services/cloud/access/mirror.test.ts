import { cpSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { callTool, DAY_MS, PATIENCE, postMcp, rpc, testCloud } from '../../../test/support/cloud.ts';
import {
  type GuardedStation,
  guardedStation,
  ownCloud,
  type TestCloud,
} from '../../../test/support/guarded-station.ts';
import { connect, newOwner, type Owner } from '../../../test/support/owner.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { sweep } from './endings.ts';

let cloud: TestCloud;
let station: GuardedStation;
let owner: Owner;
const status = async ({ token }) => (await postMcp(cloud, { token }, rpc('ping'))).status;
const ask = (holder) => callTool(cloud, holder, 'ask', { question: 'Hello?' });
const names = async (of = station) => (await of.call('describeAccess', {})).devices.map(({ name }) => name);

async function pairedHome() {
  cloud = await testCloud();
  station = guardedStation();
  owner = await newOwner(cloud).pair(station);
}

async function agentKey(name = 'Script') {
  const { key, id } = await station.call('createAgentKey', { name });
  return { token: key, id };
}

async function goOffline() {
  station.link.close();
  await vi.waitFor(
    async () => expect((await cloud.parts.stations.describe([station.id]))[0].online).toBe(false),
    PATIENCE,
  );
}

afterEach(async () => {
  station.close();
  await cloud.close();
});

test('an agent key works at once in the station’s own cloud, and each control acts on the next call', async () => {
  ({ cloud, station } = await ownCloud());
  const script = await agentKey();
  expect((await ask(script)).text).toBe('Script sees Hall and Porch at Maple Street.');
  await station.call('pauseAll', { paused: true });
  expect((await cloud.access.authenticate(script.token)).paused).toBe(true);
  await station.call('pauseAll', { paused: false });
  expect((await ask(script)).isError).toBeFalsy();
  expect(await cloud.access.expiring(Date.now() + 91 * DAY_MS)).toHaveLength(1);
  station.time.aheadMs = 85 * DAY_MS;
  expect((await station.call('describeAccess', {})).devices[0].endsSoon).toBe(true);
  await station.call('renew', { device: 'Script' });
  expect(await cloud.access.expiring(Date.now() + 91 * DAY_MS)).toEqual([]);
  await station.call('turnOff', { device: 'Script' });
  expect(await status(script)).toBe(401);
});

test('Turn off and Pause all work from either side while the other is away', async () => {
  await pairedHome();
  const [helper, script] = [await connect(cloud, owner), await agentKey(), await agentKey('Kept')];
  await goOffline();
  await owner.call('turnOff', { connection: helper.id });
  await owner.call('pauseAll');
  await station.call('turnOff', { device: script.id });
  expect(await status(helper)).toBe(401);
  await station.connect();
  expect(await status(script)).toBe(401);
  expect(await names()).toEqual(['Kept']);
  expect((await station.call('describeAccess', {})).paused).toBe(true);
  await station.call('pauseAll', { paused: false });
  expect((await owner.call('describeAccount')).stations[0].paused).toBe(false);
});

test('a cloud that is restored from before a Turn off revives nothing', async () => {
  await pairedHome();
  const [helper, script, kept] = [await connect(cloud, owner), await agentKey(), await agentKey('Kept')];
  const backup = scratchFolder();
  cpSync(cloud.dataFolder, backup, { recursive: true });
  await owner.call('turnOff', { connection: helper.id });
  await station.call('turnOff', { device: script.id });
  station.link.close();
  await cloud.close();

  cloud = await testCloud({ dataFolder: backup, port: Number(new URL(cloud.localUrl).port) });
  await station.connect();
  const statuses = () => Promise.all([helper, script, kept].map(status));
  await vi.waitFor(async () => expect(await statuses()).toEqual([401, 401, 200]), PATIENCE);
  expect((await helper.refresh()).error).toBe('invalid_grant');
});

test('a station that is restored from before a Turn off revives nothing', async () => {
  await pairedHome();
  const script = await agentKey();
  const backup = scratchFolder();
  cpSync(station.dataFolder, backup, { recursive: true });
  await station.call('turnOff', { device: script.id });
  station.close();
  station = guardedStation({ dataFolder: backup });
  expect(await names()).toEqual(['Script']);
  await station.connect();
  expect(await names()).toEqual([]);
  expect(await status(script)).toBe(401);
});

test('a station whose clock jumps forward and back loses no connection', async () => {
  await pairedHome();
  const helper = await connect(cloud, owner);
  for (const [aheadMs, expected] of [
    [400 * DAY_MS, 401],
    [0, 200],
  ]) {
    station.time.aheadMs = aheadMs;
    cloud.time.aheadMs += 1000;
    await station.link.send('accessChanged', {});
    await sweep(cloud.parts, Date.now());
    expect(await status(helper)).toBe(expected);
  }
});

test('a connection to two stations ends on both, but outlives the unpairing of one', async () => {
  await pairedHome();
  const cabin = guardedStation({ name: 'Cabin' });
  await owner.pair(cabin);
  const [first, second] = [await connect(cloud, owner), await connect(cloud, owner)];
  expect(JSON.stringify(await ask(first))).toMatch(/at Cabin.*at Maple Street|at Maple Street.*at Cabin/);
  await cabin.call('turnOff', { device: first.id });
  await vi.waitFor(async () => expect(await names()).toHaveLength(1), PATIENCE);
  await cabin.call('unpair', {});
  expect((await ask(second)).text).toBe('Helper sees Hall and Porch at Maple Street.');
  cabin.close();
});

test('a station that was unpaired while away learns of it, and ends all access', async () => {
  await pairedHome();
  const script = await agentKey();
  await goOffline();
  await owner.call('unpair', { station: station.id });
  expect(await status(script)).toBe(401);
  void station.connect();
  await vi.waitFor(() => expect(station.access.cloud()).toBeUndefined(), PATIENCE);
  expect(await station.call('describeAccess', {})).toMatchObject({ devices: [], passkeys: [] });
});

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backupPath } from '../firmware/protocol/console.ts';
import { PASSWORD, startStation } from './support/running-station.ts';
import { scratchFolder } from './support/scratch.ts';
import { stationParts } from './support/station-parts.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

const JPEG = Buffer.from('not really a picture');

async function started(data) {
  const station = await startStation(undefined, data);
  onTestFinished(() => station.stop());
  return station;
}

function folderWithPast() {
  const hub = stationParts();
  hub.see(hub.porch, 'visit', 10, 20);
  hub.cover(hub.porch, 0, 60);
  hub.recorder.observe({ type: 'picture', moment: 'visit', jpeg: JPEG });
  hub.recorder.close();
  hub.cameras.remove(hub.hall);
  hub.history.close();
  return hub.dataFolder;
}

const exported = async (data) => (await watchful(['export', '--data', data])).stdout;
const works = async (station, key) => {
  const { status, isError } = await station.tool(key, 'list_cameras');
  return status === 200 && !isError;
};

test('a running station moves to another machine whole, with its connections paused', async () => {
  const first = await started(folderWithPast());
  const key = await first.newKey();
  const [file, elsewhere] = [join(scratchFolder(), 'station.tar'), join(scratchFolder(), 'new')];
  await watchfulJson(['backup', file, '--data', first.data]);
  expect((await watchful(['restore', file, '--data', first.data])).stderr).toMatch(/^A hub is already running/);
  await first.stop();

  expect(await watchfulJson(['restore', file, '--data', elsewhere])).toMatchObject([{ paused: true }]);
  expect(await exported(elsewhere)).toBe(await exported(first.data));
  const second = await started(elsewhere);
  expect(second.ready.station).toBe(first.ready.station);
  expect(Buffer.from((await second.call('getPicture', { moment: 'visit' })).jpeg)).toEqual(JPEG);
  expect(await works(second, key)).toBe(false);
  await second.call('pauseAll', { paused: false });
  expect(await works(second, key)).toBe(true);

  const whole = readFileSync(file);
  for (const bad of [whole.subarray(0, whole.length / 2), Buffer.from('a shopping list')]) {
    writeFileSync(file, bad);
    const before = await exported(first.data);
    expect((await watchful(['restore', file, '--data', first.data])).stderr).toMatch(
      /^That is not a whole Watchful backup/,
    );
    expect(await exported(first.data)).toBe(before);
  }
});

test('restoring at the console brings back the history, and no key that was turned off', async () => {
  const station = await started(folderWithPast());
  const owner = await station.signIn();
  const [kept, ended] = [await station.newKey('Kept'), await station.newKey('Ended')];
  const address = station.origin + backupPath((await owner('prepareBackup', {})).ticket);
  const backup = await (await fetch(address)).blob();
  expect((await fetch(address)).status).toBe(403);

  await owner('turnOff', { device: 'Ended' });
  await owner('deleteHistory', { moment: 'visit' });
  await station.home.restore((await owner('prepareRestore', {})).ticket, backup);
  await vi.waitFor(() => owner('getPicture', { moment: 'visit' }), { timeout: 60_000, interval: 250 });
  await vi.waitFor(async () => expect(await works(station, kept)).toBe(true), { timeout: 60_000, interval: 600 });
  expect(await works(station, ended)).toBe(false);
});

test('a ruined list of who has access comes back with every key and every Turn off', async () => {
  const first = await started();
  await first.signIn();
  const [kept, ended] = [await first.newKey('Kept'), await first.newKey('Ended')];
  await first.call('turnOff', { device: 'Ended' });
  await first.stop();
  for (const file of ['access.db', 'settings.json', 'cloud/cloud.db']) {
    expect(existsSync(join(first.data, file))).toBe(true);
    writeFileSync(join(first.data, file), 'ruined '.repeat(1000));
  }

  const second = await started(first.data);
  expect([await works(second, kept), await works(second, ended)]).toEqual([true, false]);
  const owner = second.home.as((await second.home.signIn({ password: PASSWORD })).key);
  expect((await owner('describeHealth', {})).troubles).toHaveLength(3);
  expect(second.log()).toContain('access.db was damaged');
});

test('the console refuses strangers, agent keys, and whatever comes through a proxy', async () => {
  const station = await started();
  await station.signIn();
  await expect(station.home.signIn({ password: 'not the password' })).rejects.toMatchObject({
    code: expect.stringMatching(/unauthorized|forbidden/),
  });
  for (const key of ['', await station.newKey()]) {
    await expect(station.home.as(key)('listCameras', {})).rejects.toMatchObject({ code: 'unauthorized' });
  }
  const proxied = await fetch(`${station.origin}/console/status`, { headers: { 'x-forwarded-for': '203.0.113.9' } });
  expect(proxied.status).toBe(404);
});

// The hub's side of an update, against a folder that stands for the flashed system. test/image has the real one.
import { once } from 'node:events';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer as createWebServer } from 'node:http';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { startBox } from './box.ts';
import { copyData, restoreData } from './box-data-guard.ts';
import { Machine, RELEASE_FILE } from './box-machine.ts';
import { trialJudge } from './box-trial.ts';
import { Database } from './database.ts';
import { Settings } from './settings.ts';

const partsIn = (dataFolder, troubles = []) => ({
  dataFolder,
  settings: new Settings(dataFolder),
  log: pino({ enabled: false }),
  trouble: (text) => troubles.push(text),
});

async function flashedBox({ state = '', refusal = '' } = {}) {
  const [root, data, asked, troubles] = [scratchFolder(), scratchFolder(), [], []];
  const put = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  };
  put(RELEASE_FILE, '{"board":"rpi4","version":"1.9.0","program":"hub"}');
  put('proc/cmdline', 'quiet rauc.slot=A');
  put('efi/grubenv', `# GRUB Environment Block\nGOOD=A\n${state}\n####`);
  put('run/watchful/disk', 'sda');
  const blockdevices = ['sda', 'sdb'].map((kname) => ({ kname, type: 'disk', size: 64e9, serial: 'S1', uuid: null }));
  put('usr/bin/lsblk', `#!/bin/sh\necho '${JSON.stringify({ blockdevices })}'`);
  const privileged = createServer(async (socket) => {
    const job = `${(await once(socket, 'data'))[0]}`.trim();
    asked.push(job === 'install' ? `install ${readFileSync(join(data, 'update.raucb'))}` : job);
    if (job === 'install') put('efi/grubenv', 'NEXT=B');
    socket.end(refusal || "RAUC_MF_VERSION='1.10.0'\n 40% Copying\ndone\n");
  });
  await once(privileged.listen(join(root, 'run/watchful-privileged.sock')), 'listening');
  const box = startBox(partsIn(data, troubles), Machine.find(root));
  onTestFinished(() => [box.close(), privileged.close()]);
  const reaches = (state) =>
    vi.waitFor(async () => {
      const { update } = (await box.handlers.describeBox()).box;
      expect(update.state).toBe(state);
      return update.text;
    }, 60_000);
  const upload = (text, offset = 0, totalBytes = text.length) =>
    box.handlers.uploadUpdate({ offset, totalBytes, bytes: Buffer.from(text) });
  return {
    ...box.handlers,
    data,
    asked,
    troubles,
    reaches,
    upload,
    again: () => startBox(partsIn(data, troubles), Machine.find(root)).close(),
  };
}

async function channelWith(files) {
  const server = createWebServer(({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { address: `http://127.0.0.1:${server.address().port}/stable`, automatic: false };
}

const offer = (version, bytes = 6) => ({
  '/stable/rpi4.json': JSON.stringify({ version, bundle: 'b', bytes }),
  '/stable/b': 'bundle',
});

test('a hub that is not a flashed box says so', () => {
  const { handlers } = startBox(partsIn(scratchFolder()));
  expect(handlers.describeBox()).toEqual({});
  expect(() => handlers.restartBox()).toThrow(/not a flashed box/);
});

test('an upload is installed only when it is whole and in order', async () => {
  const box = await flashedBox();
  await box.upload('bun', 0, 6);
  await expect(box.installUpdate({ from: 'upload' })).rejects.toThrow(/No whole update/);
  await expect(box.upload('le', 4, 6)).rejects.toThrow(/out of order/);
  await box.upload('dle', 3, 6);
  await box.installUpdate({ from: 'upload', restart: false });
  expect(await box.reaches('installed')).toBe('Version 1.10.0 is installed. Restart to use it.');
  expect(box.asked).toEqual(['inspect', 'install bundle']);
  expect(existsSync(join(box.data, 'update.raucb'))).toBe(false);
});

test('a refusal is put in the owner’s words, and nothing restarts', async () => {
  const box = await flashedBox({ refusal: 'signature verification failed: Verify error: self-signed certificate\n' });
  await box.upload('bundle');
  await box.installUpdate({ from: 'upload', restart: true });
  expect(await box.reaches('failed')).toMatch(/not signed with the key/);
  expect(box.asked).toEqual(['inspect']);
});

test('a refusal keeps its reason when RAUC then says that it is idle', async () => {
  const box = await flashedBox({ refusal: 'LastError: Failed mounting bundle: verity\nidle\nInstalling `b` failed\n' });
  await box.upload('bundle');
  await box.installUpdate({ from: 'upload' });
  expect(await box.reaches('failed')).toMatch(/damaged/);
});

test('a channel’s newer version is downloaded and installed, and an older one is not offered', async () => {
  const box = await flashedBox();
  box.setUpdateChannel(await channelWith(offer('1.8.0')));
  await expect(box.installUpdate({ from: 'channel' })).rejects.toThrow(/nothing newer than 1.9.0/);
  box.setUpdateChannel(await channelWith(offer('1.10.0')));
  expect(await box.checkForUpdate()).toEqual({ available: '1.10.0' });
  await box.installUpdate({ from: 'channel', restart: true });
  await vi.waitFor(() => expect(box.asked).toEqual(['inspect', 'install bundle', 'restart']), 60_000);
});

test('a channel that is missing, is something else or sends too much is reported', async () => {
  const box = await flashedBox();
  box.setUpdateChannel(await channelWith({}));
  await expect(box.checkForUpdate()).rejects.toThrow(/rpi4.json answered 404/);
  box.setUpdateChannel(await channelWith({ '/stable/rpi4.json': '<html>' }));
  await expect(box.checkForUpdate()).rejects.toThrow(/is not an update channel/);
  box.setUpdateChannel(await channelWith(offer('2.0.0', 3)));
  await box.installUpdate({ from: 'channel' });
  expect(await box.reaches('failed')).toMatch(/larger than it should be/);
});

test('nothing is installed during a trial, and a roll-back is told once', async () => {
  await expect((await flashedBox({ state: 'TRIED=A' })).upload('bundle')).rejects.toThrow(/still being checked/);
  const box = await flashedBox({ state: 'TRIED=B' });
  box.again();
  expect(box.troubles).toEqual([expect.stringContaining('so 1.9.0 is running again')]);
});

test('the system’s own disk is never offered for clips', async () => {
  const box = await flashedBox();
  expect((await box.describeBox()).box.disks).toEqual([{ id: 'sdb:S1', model: 'sdb', bytes: 64e9, holdsClips: false }]);
  await expect(box.useClipsDisk({ disk: 'sda:S1' })).rejects.toThrow(/not attached/);
  await box.useClipsDisk({ disk: 'sdb:S1' });
  expect(box.asked).toEqual(['use-disk sdb']);
});

describe('a trial', () => {
  const WELL = { answers: true, network: true, watching: true };
  function verdictOf(before, ...looks) {
    const judge = trialJudge(before);
    return looks.map((look, n) => judge({ atMs: n * 30_000, pid: 7, restarts: 0, health: WELL, ...look })).at(-1);
  }
  const blind = { health: { ...WELL, watching: false } };

  test('needs one process to be healthy for a minute', () => {
    expect(verdictOf(WELL, {}, {}, {}).state).toBe('good');
    expect(verdictOf(WELL, {}, blind, {}, {}).state).toBe('waiting');
    expect(verdictOf(WELL, {}, {}, { pid: 8, restarts: 1 }).state).toBe('waiting');
    expect(verdictOf(WELL, { restarts: 3 })).toEqual({ state: 'bad', fault: 'it kept crashing' });
  });

  test('asks for a camera only if one was watched before', () => {
    expect(verdictOf(WELL, blind, blind, blind)).toEqual({ state: 'waiting', fault: 'no camera was being watched' });
    expect(verdictOf(blind.health, blind, blind, blind).state).toBe('good');
  });
});

test('a roll-back puts back only the files that the old version could not open', () => {
  const data = scratchFolder();
  const OLD = ['CREATE TABLE t (v)'];
  function use(name, migrations, value) {
    const db = new Database(join(data, name), { migrations });
    db.run('INSERT INTO t (v) VALUES (?)', value);
    const values = db.all('SELECT v FROM t').map(({ v }) => v);
    db.close();
    return values;
  }
  for (const name of ['history.db', 'access.db']) use(name, OLD, 'before');
  writeFileSync(join(data, 'settings.json'), '{"format":1}');
  copyData(data);
  use('history.db', [...OLD, 'ALTER TABLE t ADD w'], 'trial');
  use('access.db', OLD, 'trial');
  writeFileSync(join(data, 'settings.json'), '{"format":2}');

  expect(restoreData(data).sort()).toEqual(['history.db', 'settings.json']);
  expect(use('history.db', OLD, 'after')).toEqual(['before', 'after']);
  expect(use('access.db', OLD, 'after')).toEqual(['before', 'trial', 'after']);
  expect(restoreData(data)).toEqual([]);
  expect(use('rolled-back/history.db', [...OLD, ''], 'kept')).toEqual(['before', 'trial', 'kept']);
});

test('a roll-back reaches the hub’s own cloud, the last good copies, and files that are new', () => {
  const data = scratchFolder();
  function inCloud(sql) {
    const db = new DatabaseSync(join(data, 'cloud/cloud.db'));
    const rows = db.prepare(sql).all();
    db.close();
    return rows;
  }
  for (const folder of ['cloud', 'last-good']) mkdirSync(join(data, folder));
  inCloud("CREATE TABLE kysely_migration AS SELECT 'old' AS name");
  writeFileSync(join(data, 'settings.json'), '{"format":1}');
  copyData(data);
  inCloud("INSERT INTO kysely_migration VALUES ('new')");
  for (const name of ['settings.json', 'last-good/settings.json', 'lessons.json', 'last-good/lessons.json'])
    writeFileSync(join(data, name), '{"format":2}');

  expect(restoreData(data).sort()).toEqual(['cloud/cloud.db', 'lessons.json', 'settings.json']);
  expect(inCloud('SELECT name FROM kysely_migration')).toEqual([{ name: 'old' }]);
  expect(readFileSync(join(data, 'settings.json'), 'utf8')).toBe('{"format":1}');
  expect(globSync('**/*.json', { cwd: data }).sort()).toEqual([
    'rolled-back/lessons.json',
    'rolled-back/settings.json',
    'settings.json',
  ]);
});

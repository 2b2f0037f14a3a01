// One box lives through all of these, in this order.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildBundle, ensureKeys } from '../../build/image/signing.ts';
import { imageCache } from '../../build/image/stage.ts';
import { Tools } from '../../build/image/tools.ts';
import { callTool } from '../support/running-station.ts';
import { type Box, emulator, eventually, flashBox, ORIGIN, unpackRoot } from './box.ts';
import { built, KEYS, OUT } from './builds.ts';
import { HOST, type Home, startHome } from './home.ts';
import { uefiMachine } from './qemu.ts';

let box: Box,
  home: Home,
  machine: string[],
  station: string,
  agentKey: string,
  earlier: { fromMs: number; toMs: number };
const channel = createServer(({ url }, response) => createReadStream(join(OUT, url)).pipe(response));

beforeAll(async () => {
  home = await startHome();
  await once(channel.listen(8000, '127.0.0.1'), 'listening');
  box = await flashBox('updates', 'x86-64', ['--name', 'From the card']);
  machine = uefiMachine(emulator, 'x86-64', box.disk);
  box.powerOn(machine);
  ({ station } = await box.answers());
  await box.claim();
  await box.call('changeStation', { name: 'From the app' });
  await box.call('addCamera', { name: 'Hall', source: home.camera, check: false });
  agentKey = (await box.call('createAgentKey', { name: 'Test' })).key;
  await box.watches();
  earlier = (await box.timeline()).coverage.at(-1);
});
afterAll(() => Promise.all([box?.close(), home?.close(), channel.close()]));

/** The owner's key, an assistant's key and the history are all as they were. */
async function expectWhole() {
  expect(await box.answers()).toMatchObject({ station, claimed: true });
  const kept = (await box.timeline()).coverage.find(({ fromMs }) => fromMs === earlier.fromMs);
  expect(kept?.toMs).toBeGreaterThanOrEqual(earlier.toMs);
  const listed = await eventually(
    async () => (await callTool(`${ORIGIN}/mcp`, agentKey, 'list_cameras')).structuredContent.station,
    3,
  );
  expect(listed.name).toBe('From the app');
  expect(await box.troubles()).not.toMatch(/damaged/);
}

async function installFrom(build) {
  await box.watches();
  await box.call('setUpdateChannel', { address: `http://${HOST}:8000/${build}` });
  await box.call('installUpdate', { from: 'channel' });
}

async function smallBundle(board, version, keysFolder, root = randomBytes(65_536)) {
  const [tools, work] = [await Tools.open(), mkdtempSync(imageCache('work-'))];
  const path = join(box.folder, 'small.raucb');
  writeFileSync(join(work, 'root'), root);
  await buildBundle(
    join(work, 'root'),
    { board, version },
    await ensureKeys(keysFolder, tools),
    path,
    join(work, 'bundle'),
    tools,
  );
  rmSync(work, { recursive: true });
  return path;
}

/** A root with a kernel in it, and no system for that to start. */
async function kernelAlone() {
  const [files, packed] = [await unpackRoot(box, 'boot'), join(box.folder, 'kernel.img')];
  await emulator.run('mksquashfs', [files, packed, '-noD'], { shared: [OUT] });
  return readFileSync(packed);
}

async function refusalOf(path) {
  await box.upload(path);
  await box.call('installUpdate', { from: 'upload' });
  const { update, slot, version } = await box.reaches('failed', 'installed');
  expect({ state: update.state, slot, version }).toEqual({ state: 'failed', slot: 'A', version: '1.0.0' });
  return update.text;
}

test('a power cut during recording leaves keys and history whole', async () => {
  // Coverage is saved once a minute, and reaches the disk with the kernel's next flush, within 35 seconds.
  await setTimeout(100_000);
  await box.watches();
  await box.cutPower();
  box.powerOn(machine);
  await expectWhole();
});

test('refuses an update that is wrongly signed, for another board, older or damaged', async () => {
  expect(await refusalOf(await smallBundle('x86-64', '9.0.0', join(box.folder, 'stranger')))).toMatch(
    /not signed with the key/,
  );
  expect(await refusalOf(await smallBundle('rpi4', '9.0.0', KEYS))).toMatch(/another board/);
  expect(await refusalOf(await smallBundle('x86-64', '0.9.0', KEYS))).toMatch(/older/);
  const path = await smallBundle('x86-64', '9.0.0', KEYS);
  writeFileSync(path, readFileSync(path).fill(0, 20_000, 20_100));
  expect(await refusalOf(path)).toMatch(/damaged/);
  writeFileSync(path, 'Some other file');
  expect(await refusalOf(path)).toMatch(/not an update/);
});

test('a power cut during an update leaves the old version running', async () => {
  await installFrom('good');
  await eventually(async () => {
    const { state, percent } = (await box.describe()).update;
    expect(state === 'installing' && percent >= 55).toBe(true);
  });
  await box.cutPower();
  box.powerOn(machine);
  await expectWhole();
  expect(await box.describe()).toMatchObject({ version: '1.0.0', slot: 'A', update: { state: 'idle' } });
});

test('a good update, uploaded, is kept once the hub is healthy in it', async () => {
  await box.upload(built('good').bundle);
  await box.watches();
  await box.call('installUpdate', { from: 'upload' });
  expect(await box.reaches('trial', 'failed', 'rolled_back')).toMatchObject({ version: '1.1.0', slot: 'B' });
  await expect(box.call('restartBox', {})).rejects.toThrow(/still being checked/);
  expect(await box.reaches('idle', 'rolled_back')).toMatchObject({ version: '1.1.0', slot: 'B' });
  await expectWhole();
});

test('an update that does not boot rolls back', async () => {
  await box.upload(await smallBundle('x86-64', '1.2.0', KEYS, await kernelAlone()));
  await box.call('installUpdate', { from: 'upload' });
  const { version, slot, update } = await box.reaches('rolled_back', 'failed');
  expect(box.said()).toContain('Kernel panic');
  expect([version, slot, update.text]).toEqual([
    '1.1.0',
    'B',
    'Version 1.2.0 failed (it did not start), so 1.1.0 is running again.',
  ]);
  // The copies that were made for 1.1.0's trial must be gone by now.
  expect(box.said()).not.toContain('Put back after the roll-back');
  await expectWhole();
});

test('an update whose hub migrates the history and crashes rolls back, and the history opens', async () => {
  await installFrom('crashing');
  await eventually(async () => expect(await box.troubles()).toContain('Version 1.3.0 failed (it kept crashing)'), 25);
  expect(box.said()).toContain('Put back after the roll-back: history.db');
  expect(await box.describe()).toMatchObject({ version: '1.1.0', slot: 'B' });
  await expectWhole();
  await box.watches();
});

import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { testCloud } from '../../test/support/cloud.ts';
import { ownCloud } from '../../test/support/guarded-station.ts';
import { newOwner } from '../../test/support/owner.ts';
import { scratchFolder } from '../../test/support/scratch.ts';
import { freePort } from '../../test/support/sign-in.ts';
import { startSshd } from '../../test/support/sshd.ts';
import {
  approveAt,
  connectForTerminals,
  loopbackHome,
  setUpTerminals,
  terminalClient,
  terminalStation,
} from '../../test/support/terminal.ts';
import { backUp } from '../backup/archive.ts';
import { applyRestore, stageRestore } from '../backup/restore.ts';
import { Settings } from '../system/settings.ts';
import { TerminalStore } from './store.ts';

const cloud = await testCloud();
const sshd = await startSshd({ port: Number(await freePort()) });
afterAll(() => Promise.all([cloud.close(), sshd.close()]));
const WANTED = { endpointId: 'nas', reason: 'Upkeep' };

async function home(options = {}) {
  const station = terminalStation(options);
  const owner = await newOwner(cloud).pair(station);
  sshd.authorize(await setUpTerminals(station.call, sshd));
  const assistant = await terminalClient(cloud, await connectForTerminals(cloud, owner));
  onTestFinished(() => assistant.client.close().then(station.close));
  return { station, owner, assistant };
}

test('a changed host key is refused before any login, also under a new label, until it is pinned anew', async () => {
  const { station, owner, assistant } = await home();
  const update = (data) =>
    assistant.asking('manage_endpoints', { action: 'update', id: 'nas', data }, (url) => approveAt(owner, url));
  const pinned = await sshd.fingerprint();
  await sshd.reinstall();
  const shown = await sshd.fingerprint();
  expect((await update({ label: 'Store' })).hostKey).toBe(pinned);
  await expect(assistant.open(owner)).rejects.toThrow(`Store showed the host key ${shown} instead of ${pinned}.`);
  expect(sshd.log()).not.toContain('Accepted');
  expect((await station.call('listActivity', {})).entries[0].reason).toContain('posing as it');
  await expect(update({ hostKey: `SHA256:${'A'.repeat(43)}` })).rejects.toThrow('instead of SHA256:AAAA');
  await update({ hostKey: shown });
  await assistant.open(owner);
});

test('a machine that lacks the key, is off, or has come to mean the station says which', async () => {
  const addresses = { '127.0.0.1': '127.0.0.1', 'nas.test': '127.0.0.1' };
  const { station, owner, assistant } = await home({ network: loopbackHome(addresses) });
  const update = (data) => station.call('changeEndpoint', { change: { action: 'update', id: 'nas', data } });
  await station.call('replaceTerminalKey', {});
  await expect(assistant.open(owner)).rejects.toThrow('NAS refused the station’s key. Add its public key');
  await expect(update({ port: await freePort() })).rejects.toThrow('cannot be reached (ECONNREFUSED)');
  await update({ host: 'nas.test' });
  addresses['nas.test'] = '127.0.0.2';
  await expect(assistant.open(owner)).rejects.toThrow('nas.test is the station itself');
});

test('an ask lapses, and only three wait at once', async () => {
  const { station, owner, assistant } = await home({ times: { approvalMs: 2000 } });
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => assistant.tool('create_session', WANTED)));
  expect(outcomes.map(({ reason }) => reason.message.slice(0, 36)).sort()).toEqual([
    '3 requests are waiting for the owner',
    ...Array(3).fill('The owner did not approve within 2 s'),
  ]);
  const { url } = await assistant.notice({ method: 'approval_needed' });
  expect((await owner.page(url)).message).toContain('has lapsed');
  const { entries } = await station.call('listActivity', {});
  expect(entries.filter(({ request }) => request === 'terminalRefused')).toHaveLength(3);
});

test('an approval is no good once its endpoint has changed', async () => {
  const { station, owner, assistant } = await home();
  const asked = assistant.asking('create_session', WANTED, async (url) => {
    await station.call('changeEndpoint', { change: { action: 'update', id: 'nas', data: { username: 'other' } } });
    await approveAt(owner, url);
  });
  await expect(asked).rejects.toThrow('NAS has just been changed or removed.');
});

test('a session that only prints is closed as idle', async () => {
  const { owner, assistant } = await home({ times: { idleMs: 2500 } });
  const sessionId = await assistant.open(owner);
  await assistant.run(sessionId, 'while sleep 0.1; do date; done');
  const { detail } = await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
  expect(detail).toContain('not used');
});

test('all that a shell printed before it exited can be read', async () => {
  const { owner, assistant } = await home();
  const sessionId = await assistant.open(owner);
  await assistant.run(sessionId, 'seq 1200000; exit');
  await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
  const { offset } = assistant.notices.findLast(({ method }) => method === 'output_available');
  expect((await assistant.tool('read_output', { sessionId, afterOffset: offset - 30 })).output).toContain(
    '\n1200000\r',
  );
});

test('turning terminals off closes sessions, and no cloud elsewhere can turn them on', async () => {
  const { station, owner, assistant } = await home();
  const sessionId = await assistant.open(owner);
  await station.call('switchTerminals', { on: false });
  await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
  await expect(assistant.tool('create_session', WANTED)).rejects.toThrow('Terminal sessions are off.');

  const { publicKey } = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, false, ['sign']);
  const browserKey = Buffer.from(await crypto.subtle.exportKey('spki', publicKey)).toString('base64url');
  await owner.call(
    'openBrowser',
    await owner.approve([{ station: station.id, action: { type: 'session', name: 'Phone', browserKey } }]),
  );
  const device = (await station.call('describeAccess', {})).devices.find(({ kind }) => kind === 'browser').id;
  await expect(station.handlers.switchTerminals({ on: true }, { ...station.caller(), device })).rejects.toThrow(
    'Do this at home',
  );
});

test('a backup brings the key and the pins to a new hub, and revives nothing on its own', async () => {
  const { station } = await home();
  const stored = (folder) => new TerminalStore(new Settings(folder)).get();
  const [before, elsewhere] = [stored(station.dataFolder), scratchFolder()];
  const backup = await Array.fromAsync(backUp(station.dataFolder, { files: false }));
  await stageRestore(elsewhere, Readable.from(backup));
  applyRestore(elsewhere);
  expect(before).toMatchObject({ key: { privateKey: expect.stringContaining('PRIVATE') }, endpoints: [{ id: 'nas' }] });
  expect(stored(elsewhere)).toEqual(before);

  await station.call('changeEndpoint', { change: { action: 'delete', id: 'nas' } });
  await station.call('switchTerminals', { on: false });
  await stageRestore(station.dataFolder, Readable.from(backup));
  expect(stored(join(station.dataFolder, 'restoring'))).toMatchObject({ on: false, endpoints: [] });
});

test('inside "up" the station’s password approves too, and a wrong one does not', async () => {
  const { station, cloud: own } = await ownCloud(terminalStation());
  const owner = await newOwner(own).pair(station);
  await station.call('changePassword', { password: 'a long enough password' });
  sshd.authorize(await setUpTerminals(station.call, sshd));
  const assistant = await terminalClient(own, await connectForTerminals(own, owner));
  onTestFinished(() => assistant.client.close().then(station.close).then(own.close));
  const opened = await assistant.asking('create_session', WANTED, async (url) => {
    const asks = [{ station: station.id, nonce: '', action: (await owner.page(url)).action }];
    const approve = (password) => owner.post(url, { approved: { asks, proof: { password } } });
    await expect(approve('something else')).rejects.toThrow('not the station’s password');
    await approve('a long enough password');
  });
  expect(opened.status).toBe('open');
});

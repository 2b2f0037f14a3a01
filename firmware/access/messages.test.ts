// A mock cloud sends the station whatever it likes over the link. It has seen real approvals, and holds real keys.
import { generateKeyPairSync, sign } from 'node:crypto';
import { encode } from '@msgpack/msgpack';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type GuardedStation, guardedStation } from '../../test/support/guarded-station.ts';
import { softwarePasskey } from '../../test/support/software-passkey.ts';
import { CONNECTION_MS } from '../protocol/grant.ts';
import { accessToStation } from '../protocol/grant-messages.ts';
import { newId } from '../protocol/grant-secrets.ts';
import { handleMessage } from '../protocol/link-messages.ts';

const ORIGIN = 'https://cloud.example';
const mine = softwarePasskey();
let station: GuardedStation;

const send = async (name, input = {}) => handleMessage(accessToStation, station.door.messages, { name, input });
const grantOf = (more = {}) => ({
  type: 'grant',
  connection: newId(),
  name: 'Helper',
  level: 'ask',
  cameras: [station.porch],
  ...more,
});
const devices = async () => (await station.call('describeAccess', {})).devices;
const ask = (key) => station.door.link(key, 'ask', { question: 'Hello?' });

async function approved(action, { key = mine, origin = ORIGIN, forStation = station.id, ...oddities } = {}) {
  const { nonce } = await send('newNonce');
  const proof = await key.approve([{ station: forStation, nonce, action }], origin, oddities);
  return { action, approval: { proof: 'passkey', nonce, ...proof } };
}

function restart() {
  station.close();
  station = guardedStation({ dataFolder: station.dataFolder });
}

beforeEach(async () => {
  station = guardedStation();
  const { code } = await station.call('newCode', { cloud: ORIGIN });
  await send('pair', { code, origin: ORIGIN, passkeys: [mine.passkey] });
});
afterEach(() => station.close());

test('the owner’s approval gives exactly what it says', async () => {
  const { key } = await send('issueKey', await approved(grantOf()));
  expect((await ask(key)).text).toBe('Helper sees Porch at Maple Street.');
});

test('a grant that was altered is refused, and noted', async () => {
  const real = await approved(grantOf());
  const changes = [
    { level: 'see' },
    { cameras: [station.porch, station.hall] },
    { name: 'Mother' },
    { connection: newId() },
    { type: 'terminal' },
  ];
  for (const change of changes) {
    const action = { ...real.action, ...change };
    const forged = await approved(action, { key: softwarePasskey() });
    // With the real commitments, and with ones that fit the altered grant.
    for (const approval of [real.approval, { ...forged.approval, assertion: real.approval.assertion }]) {
      await expect(send('issueKey', { action, approval })).rejects.toThrow('did not approve');
    }
  }
  expect((await station.call('listActivity', {})).entries[0]).toMatchObject({ outcome: 'refused' });
  expect(await devices()).toEqual([]);
});

test.each([
  ['another passkey', () => ({ key: softwarePasskey() })],
  ['another site', () => ({ origin: 'https://cloud.example.org' })],
  ['another port', () => ({ origin: `${ORIGIN}:8443` })],
  ['another relying party', () => ({ party: 'example' })],
  ['another station', () => ({ forStation: '0123456789ab' })],
  ['a touch without verification', () => ({ flags: 1 })],
])('an approval from %s is refused', async (_, oddity) => {
  await expect(send('issueKey', await approved(grantOf(), oddity()))).rejects.toMatchObject({ code: 'forbidden' });
  expect(await devices()).toEqual([]);
});

test('an approval works once, for five minutes, and not after a restart', async () => {
  const { publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const browserKey = publicKey.export({ format: 'der', type: 'spki' }).toString('base64url');
  const session = await approved({ type: 'session', name: 'Phone', browserKey });
  const tries = await Promise.allSettled([send('issueKey', session), send('issueKey', session)]);
  expect(tries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);

  const late = await approved(grantOf());
  station.time.aheadMs = 5 * 60_000;
  await expect(send('issueKey', late)).rejects.toThrow('too old');
  restart();
  await expect(send('issueKey', session)).rejects.toThrow('too old');
  expect(await devices()).toHaveLength(1);
});

test('a cloud cannot bring in a passkey or a password of its own', async () => {
  const theirs = softwarePasskey();
  await station.call('changePassword', { password: 'correct horse battery' });
  const attempts = {
    pinPasskey: await approved({ type: 'addPasskey', passkey: theirs.passkey }, { key: theirs }),
    pair: { code: '', origin: ORIGIN, passkeys: [theirs.passkey] },
    enrol: { code: 'AAAAA-AAAAA', passkey: theirs.passkey },
    issueKey: { action: grantOf(), approval: { proof: 'password', password: 'correct horse battery' } },
    checkPassword: { password: 'correct horse battery' },
  };
  for (const [name, input] of Object.entries(attempts)) {
    await expect(send(name, input), name).rejects.toMatchObject({ code: 'forbidden' });
  }
  const { code } = await station.call('newCode', {});
  await expect(send('enrol', { code, password: 'a password of theirs' })).rejects.toThrow('set at the station');
  expect((await station.call('describeAccess', {})).passkeys.map(({ id }) => id)).toEqual([mine.passkey.id]);
});

test('what was turned off, paused or has expired stays so, whatever the cloud remembers', async () => {
  const action = grantOf();
  const off = await send('issueKey', await approved(action));
  const other = await send('issueKey', await approved(grantOf()));
  await station.call('turnOff', { device: off.device });
  await station.call('pauseAll', { paused: true });
  restart();

  const state = await send('mergeAccess', { tombstones: [], pausedMs: 0, resumedMs: 8e15 });
  expect(state.tombstones).toContain(off.device);
  await expect(ask(off.key)).rejects.toThrow('turned off');
  await expect(ask(other.key)).rejects.toThrow('paused');
  await expect(send('issueKey', await approved(action))).rejects.toThrow('granted before');
  await station.call('pauseAll', { paused: false });
  await expect(station.door.link(other.key, 'renew', { device: other.device })).rejects.toThrow('Only the owner');
  station.time.aheadMs = CONNECTION_MS;
  await expect(ask(other.key)).rejects.toThrow('expired');
});

test('the owner’s session key is of no use without the browser’s signature on each request', async () => {
  const browser = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const browserKey = browser.publicKey.export({ format: 'der', type: 'spki' }).toString('base64url');
  const { key } = await send('issueKey', await approved({ type: 'session', name: 'Phone', browserKey }));
  const { nonce } = await send('newNonce');
  const signed = (name, privateKey = browser.privateKey) => {
    const body = encode({ nonce, id: newId(), name, input: {} });
    return { key, body, signature: sign('sha256', body, { key: privateKey, dsaEncoding: 'ieee-p1363' }) };
  };
  const real = signed('describeAccess');
  expect(await send('signedRequest', real)).toMatchObject({ devices: [{ name: 'Phone', current: true }] });

  await expect(send('signedRequest', real)).rejects.toThrow('sent before');
  await expect(send('signedRequest', { ...signed('unpair'), signature: real.signature })).rejects.toThrow(
    'did not sign',
  );
  const stranger = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  await expect(send('signedRequest', signed('unpair', stranger))).rejects.toThrow('did not sign');
  await expect(station.door.link(key, 'describeAccess', {})).rejects.toThrow('not good here');
  await expect(station.door.console(key, 'describeAccess', {})).rejects.toThrow('not good here');
  for (const name of ['prepareBackup', 'newCode'])
    await expect(send('signedRequest', signed(name))).rejects.toThrow('at home');
});

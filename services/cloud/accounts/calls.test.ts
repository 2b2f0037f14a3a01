import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { newId } from '../../../firmware/protocol/grant-secrets.ts';
import { callTool, testCloud } from '../../../test/support/cloud.ts';
import {
  type GuardedStation,
  guardedStation,
  ownCloud,
  type TestCloud,
} from '../../../test/support/guarded-station.ts';
import { authorize, connect, newOwner, type Owner } from '../../../test/support/owner.ts';
import { softwarePasskey } from '../../../test/support/software-passkey.ts';

let cloud: TestCloud;
let station: GuardedStation;
let owner: Owner;
let running: { close(): unknown }[];
function another(name) {
  running.push(guardedStation({ name }));
  return running.at(-1);
}
const stationsOf = async (who) => (await who.call('describeAccount')).stations.map(({ name }) => name);

beforeEach(async () => {
  cloud = await testCloud();
  running = [cloud];
  station = another('Maple Street');
  owner = await newOwner(cloud).pair(station);
});
afterEach(async () => {
  for (const part of running.reverse()) await part.close();
});

test('a passkey works whose authenticator put an extension after its key', async () => {
  const second = newOwner(cloud);
  // Security keys add {"credProtect": 2} unasked.
  const extension = Buffer.from('a16b6372656450726f7465637402', 'hex');
  const { passkey } = second.key;
  passkey.publicKey = Buffer.concat([Buffer.from(passkey.publicKey, 'base64url'), extension]).toString('base64url');
  expect(await connect(cloud, await second.pair(another('Elsewhere')))).toMatchObject({ scope: 'ask' });
});

test('nothing crosses accounts', async () => {
  const elsewhere = another('Elsewhere');
  const neighbour = await newOwner(cloud).pair(elsewhere);
  const [helper, theirs] = [await connect(cloud, owner), await connect(cloud, neighbour)];
  const action = { type: 'addPasskey', passkey: neighbour.key.passkey };
  const attempts = {
    newNonce: { station: station.id },
    turnOff: { connection: helper.id },
    unpair: { station: station.id },
    addPasskey: { asks: [{ station: station.id, nonce: '', action }], proof: { password: '' } },
    [`stations/${station.id}`]: {},
  };
  for (const [name, input] of Object.entries(attempts)) {
    await expect(neighbour.call(name, input), name).rejects.toMatchObject({ code: 'not_found' });
  }
  await expect((await authorize(cloud, neighbour)).agree({ connection: helper.id })).rejects.toThrow('granted before');
  const { code } = await another('Third').offer(cloud);
  await expect(newOwner(cloud).call('redeemCode', { code, passkey: owner.key.passkey })).rejects.toThrow('in use');
  await neighbour.call('removePasskey', { id: owner.key.passkey.id });
  await neighbour.call('pauseAll');
  expect(JSON.stringify(await neighbour.call('describeAccount'))).not.toMatch(new RegExp(`Maple|${helper.id}`));
  await elsewhere.call('pauseAll', { paused: false });
  expect((await callTool(cloud, theirs, 'ask', { question: '?', station: station.id })).isError).toBe(true);

  // Their station claims to have ended this account's connection and passkey, and to have a key of the same id.
  const { mergeAccess } = elsewhere.door.messages;
  const copy = { id: helper.id, expiresMs: 8e15, agentKey: { name: 'Copy', hash: 'A'.repeat(43), key: 'k' } };
  for (const lie of [{ connections: [copy] }, { tombstones: [helper.id, owner.key.passkey.id] }]) {
    elsewhere.door.messages.mergeAccess = async (input) => ({ ...(await mergeAccess(input)), ...lie });
    await elsewhere.link.send('accessChanged', {});
  }
  await owner.signIn();
  expect((await callTool(cloud, helper, 'ask', { question: '?' })).text).toBe(
    'Helper sees Hall and Porch at Maple Street.',
  );
});

test('another site cannot act for a signed-in owner', async () => {
  for (const name of ['pauseAll', 'redeemCode']) {
    const headers = { origin: 'https://other.example', 'content-type': 'application/json' };
    expect((await owner.send(`/account/${name}`, { method: 'POST', body: '{}', headers })).status).toBe(403);
  }
  await expect(newOwner(cloud).call('pauseAll')).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a sign-in cannot be replayed, or made with a stranger’s passkey', async () => {
  const { challenge } = await owner.call('newChallenge');
  const signIn = { challenge, assertion: owner.key.assert(challenge, cloud.publicUrl) };
  await newOwner(cloud).call('signIn', signIn);
  await expect(newOwner(cloud).call('signIn', signIn)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(newOwner(cloud).signIn()).rejects.toThrow('not known here');
  await expect(newOwner(cloud).call('signIn', { password: 'anything' })).rejects.toThrow('takes no password');
});

test('a second passkey needs the first, and removing one signs it out everywhere', async () => {
  const spare = newOwner(cloud);
  await expect(owner.call('removePasskey', { id: owner.key.passkey.id })).rejects.toThrow('only passkey');
  const wanted = [{ station: station.id, action: { type: 'addPasskey', passkey: spare.key.passkey } }];
  const { asks } = await owner.approve(wanted);
  const bySelf = { asks, proof: { assertion: (await spare.key.approve(asks, cloud.publicUrl)).assertion } };
  await expect(owner.call('addPasskey', bySelf)).rejects.toThrow('does not know this passkey');
  await owner.call('addPasskey', await owner.approve(wanted));
  await spare.signIn();
  expect((await connect(cloud, spare)).scope).toBe('ask');

  await station.call('removePasskey', { id: owner.key.passkey.id });
  await expect(owner.call('describeAccount')).rejects.toMatchObject({ code: 'unauthorized' });
  await expect(owner.signIn()).rejects.toThrow('not known here');
});

test('a code replaces a lost passkey, works once, and is read however it is typed', async () => {
  const helper = await connect(cloud, owner);
  const { code, purpose } = await station.offer(cloud);
  expect(purpose).toBe('enrol');
  const again = newOwner(cloud);
  const typed = ` ${code.toLowerCase().replace('-', ' ').replaceAll('0', 'o').replaceAll('1', 'l')}\n`;
  await again.call('redeemCode', { code: typed, passkey: again.key.passkey });
  expect((await again.call('describeAccount')).connections).toMatchObject([{ id: helper.id }]);
  expect((await connect(cloud, again)).scope).toBe('ask');
  await expect(newOwner(cloud).call('lookUpCode', { code })).rejects.toThrow('was used');
});

test('one station’s code does not open an account that has others', async () => {
  const cabin = another('Cabin');
  await owner.pair(cabin);
  const buyer = newOwner(cloud);
  expect(await buyer.call('lookUpCode', await cabin.offer(cloud))).toMatchObject({ use: 'newAccount', moves: true });
  await buyer.pair(cabin);
  expect([await stationsOf(owner), await stationsOf(buyer)]).toEqual([['Maple Street'], ['Cabin']]);
  expect((await cabin.call('describeAccess', {})).passkeys).toMatchObject([{ id: buyer.key.passkey.id }]);
});

test('a closed cloud makes no account', async () => {
  const closed = await testCloud({ policy: { closed: true } });
  running.push(closed);
  await expect(newOwner(closed).pair(another('Cabin'))).rejects.toThrow('no new accounts');
});

test('a flashed hub is claimed with its code, and then its password is the proof under any of its names', async () => {
  const box = another('Box');
  writeFileSync(join(box.dataFolder, 'claim-code'), 'ABCDE-12345\n');
  const { cloud: home } = await ownCloud(box, { publicUrl: 'http://watchful.local' });
  running.push(home);
  const claimer = newOwner({ ...home, publicUrl: home.localUrl });
  const password = 'correct horse battery';
  await expect(claimer.call('redeemCode', { code: 'wrong', password })).rejects.toThrow('code is wrong');
  await expect(
    claimer.call('redeemCode', { code: 'ABCDE-12345', passkey: softwarePasskey().passkey }),
  ).rejects.toThrow();
  await claimer.call('redeemCode', { code: 'abcde12345', password });
  expect(box.access.claimed()).toBe(true);

  const { location } = await authorize(home, claimer);
  const action = { type: 'grant', connection: newId(), name: 'Helper', level: 'ask', cameras: [box.porch] };
  const agree = (typed) =>
    claimer.post(location, {
      approved: {
        asks: [{ station: box.id, nonce: '', action: { ...action, connection: newId() } }],
        proof: { password: typed },
      },
    });
  await expect(agree('wrong')).rejects.toThrow('not the station’s password');
  await agree(password);
  expect((await claimer.call('describeAccount')).connections).toHaveLength(1);
  await box.call('changePassword', { password: 'another long password' });
  await expect(claimer.call('describeAccount')).rejects.toMatchObject({ code: 'unauthorized' });
});

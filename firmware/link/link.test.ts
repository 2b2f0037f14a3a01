import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { balancer } from '../../test/support/balancer.ts';
import { callTool, grant, newIdentity, PATIENCE, testCloud, testStation } from '../../test/support/cloud.ts';
import { guardedStation } from '../../test/support/guarded-station.ts';
import { newOwner } from '../../test/support/owner.ts';
import { linkAddress } from '../protocol/link-address.ts';
import { challengeBytes, REFUSED } from '../protocol/link-handshake.ts';
import { backOffMs } from './back-off.ts';

const cloud = await testCloud();
afterAll(() => cloud.close());
const heartbeat = { everyMs: 50, silenceMs: 2000 };

/** Answers the cloud's challenge, and returns the close code or the welcome. */
async function handshake(answer) {
  const socket = new WebSocket(`${cloud.localUrl}/link`);
  const [challenge] = await once(socket, 'message');
  socket.send(answer(JSON.parse(challenge).nonce));
  const [outcome] = await Promise.race([once(socket, 'close'), once(socket, 'message')]);
  socket.terminate();
  return typeof outcome === 'number' ? outcome : JSON.parse(outcome);
}

function proof(nonce, { host = '127.0.0.1', owner = newIdentity(), signer = owner, ...more } = {}) {
  const signature = signer.sign(challengeBytes(host, nonce)).toString('base64url');
  return JSON.stringify({
    name: 'Home',
    timezone: 'UTC',
    publicKey: owner.publicKey.toString('base64url'),
    host,
    signature,
    ...more,
  });
}

test('a cloud admits only a fresh proof that the key’s holder made for this cloud', async () => {
  expect(await handshake(proof)).toEqual({ publicUrl: cloud.publicUrl });
  expect(await handshake((nonce) => proof(nonce, { signer: newIdentity() }))).toBe(REFUSED);
  expect(await handshake(() => proof('an-earlier-nonce'))).toBe(REFUSED);
  expect(await handshake((nonce) => proof(nonce, { host: 'another-cloud.example' }))).toBe(REFUSED);
  expect(await handshake((nonce) => proof(nonce, { timezone: 'Mars/Olympus' }))).toBe(REFUSED);
  const noise = fc.oneof(fc.json(), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.asyncProperty(noise, async (text) => (await handshake(() => text)) === REFUSED),
    { seed: 7, numRuns: 30 },
  );
});

test('a hub dials again after a link is cut or falls silent, and tells the cloud its new name', async () => {
  const line = await balancer(cloud.localUrl);
  const station = await testStation(cloud, { url: line.url, heartbeat });
  onTestFinished(() => [station.link.close(), line.close()]);
  const connection = await grant(cloud.parts, [station]);
  for (const fault of [line.cut, line.freeze]) {
    fault();
    await once(station.link, 'offline');
    await once(station.link, 'online');
    expect((await callTool(cloud, connection, 'ask', { question: 'Anyone?' })).text).toBe(
      'All is well at Maple Street.',
    );
  }
  station.details.name = 'Oak Lane';
  await vi.waitFor(
    async () =>
      expect(await cloud.parts.stations.describe([station.id])).toMatchObject([{ name: 'Oak Lane', online: true }]),
    PATIENCE,
  );
});

test('a fall waits in the outbox while the cloud is not paired yet, and that cloud cannot acknowledge it', async () => {
  const station = guardedStation();
  onTestFinished(() => station.close());
  await station.offer(cloud);
  const raise = (id) =>
    station.outbox.raise({ id, camera: station.porch, kind: 'fall', atMs: Date.now(), headline: id });
  raise('first');
  await expect(cloud.parts.stations.to(station.id)('acknowledgeFall', { alert: 'first' })).rejects.toThrow(
    'not paired',
  );
  await sleep(200);
  expect(station.outbox.pending()).toMatchObject([{ alert: 'first' }]);
  await newOwner(cloud).pair(station);
  raise('second');
  await vi.waitFor(() => expect(station.outbox.pending()).toEqual([]), PATIENCE);
});

test('a hub says why it has no link', async () => {
  const station = await testStation(cloud);
  const line = await balancer(cloud.localUrl);
  line.close();
  station.link.dial(line.url);
  await vi.waitFor(() => expect(station.link.problem).toMatch(/cannot be reached: .*ECONNREFUSED/), PATIENCE);
  await expect(station.link.send('accessChanged', {})).rejects.toThrow('cannot be reached');
  station.link.close();
});

test('a link is unencrypted only within the home', () => {
  for (const url of ['https://cloud.example', 'http://localhost:1', 'http://192.168.1.4', 'http://[::1]:80'])
    expect(linkAddress(url).pathname).toBe('/link');
  for (const url of ['http://cloud.example', 'http://203.0.113.5', 'ftp://localhost', 'nonsense'])
    expect(() => linkAddress(url)).toThrow('https://');
});

test('waits between dials are spread out, and never longer than 30 s', () => {
  expect([backOffMs(0, 0), backOffMs(0, 1), backOffMs(2000, 0), backOffMs(2000, 1)]).toEqual([250, 1000, 7500, 30_000]);
});

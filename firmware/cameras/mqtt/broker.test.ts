import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { connectClient, jpegLike, mosquitto, mqttHub, PATIENTLY, publish } from '../../../test/support/mqtt-hub.ts';
import { LIMITS } from '../../protocol/limits.ts';

let hub: Awaited<ReturnType<typeof mqttHub>>;
beforeEach(async () => {
  hub = await mqttHub();
});
afterEach(() => hub.close());

const closing = (stream) => new Promise((resolve) => stream.on('error', () => {}).once('close', resolve));

function header(type, length) {
  const digits = [0, 7, 14, 21].map((shift) => (length >> shift) & 0x7f);
  return Buffer.from([type, ...digits.map((digit, index) => (index < 3 ? digit | 0x80 : digit))]);
}

test('admits nobody without the right password', async () => {
  const { login } = await hub.add('yi-hack');
  await expect(connectClient({ ...login, password: 'wrong' })).rejects.toMatchObject({ code: 5 });
  await expect(connectClient({ ...login, username: undefined, password: undefined })).rejects.toMatchObject({
    code: 5,
  });
  expect((await publish(login, 'yicam/status', 'online')).exitCode).toBe(0);
  expect(hub.pushed).toMatchObject([{ type: 'presence', state: 'online' }]);
});

test('a node can neither read nor publish the topics of another', async () => {
  const [a, b] = [await hub.add('watchful', { name: 'A' }), await hub.add('watchful', { name: 'B' })];
  const foreign = await hub.add('thingino');
  for (const { login } of [a, foreign]) {
    for (const filter of ['#', '+/+/still', `watchful/${b.id}/#`, 'watchful/+/still', '$SYS/#']) {
      const { stderr } = await mosquitto('sub', login, ['-t', filter]);
      expect(stderr, filter).toContain('denied');
    }
    expect((await publish(login, `watchful/${b.id}/still`, jpegLike('forged'))).exitCode).not.toBe(0);
    const will = { topic: `watchful/${b.id}/status`, payload: 'offline' };
    (await connectClient(login, { will })).stream.destroy();
  }
  await publish(b.login, `watchful/${b.id}/still`, jpegLike('own'));
  expect(hub.pushed).toEqual([{ camera: b.camera, type: 'still', image: jpegLike('own') }]);
});

test('two cameras with the same topics and client id stay apart', async () => {
  const cameras = [await hub.add('yi-hack', { name: 'A' }), await hub.add('yi-hack', { name: 'B' })];
  const [a, b] = await Promise.all(cameras.map(({ login }) => connectClient(login, { clientId: 'yi-cam' })));
  const heard = [];
  await a.on('message', (topic) => heard.push(topic)).subscribeAsync('yicam/#');
  await b.publishAsync('yicam/motion_detection_image', jpegLike('b'), { qos: 1 });
  await a.publishAsync('yicam/motion_detection_image', jpegLike('a'), { qos: 2 });
  expect(hub.pushed.map(({ camera }) => camera)).toEqual([cameras[1].camera, cameras[0].camera]);
  expect(heard).toEqual([]);
});

test('a message with QoS 2 that is sent again counts once', async () => {
  const client = await connectClient((await hub.add('yi-hack')).login);
  const body = [0, 8, ...Buffer.from('a/status'), 0, 7, ...Buffer.from('online')];
  const [FIRST, AGAIN] = [0x34, 0x3c];
  client.stream.write(Buffer.from([FIRST, body.length, ...body, AGAIN, body.length, ...body]));
  await client.publishAsync('a/status', 'offline', { qos: 1 });
  expect(hub.pushed.map(({ state }) => state)).toEqual(['online', 'offline']);
});

test('a camera is sent only what it has subscribed to, at the QoS that it asked for', async () => {
  const { login } = await hub.add('thingino');
  const [publisher, subscriber] = [await connectClient(login), await connectClient(login)];
  const unasked = [];
  publisher.on('message', (topic) => unasked.push(topic));
  await subscriber.subscribeAsync('cameras/a/+/set', { qos: 0 });
  const asked = once(subscriber, 'message');
  await publisher.publishAsync('cameras/a/status', 'online', { qos: 1 });
  expect((await asked)[2]).toMatchObject({ topic: 'cameras/a/snapshot/set', qos: 0 });
  await publisher.publishAsync('cameras/a/status', 'offline', { qos: 1 });
  expect(unasked).toEqual([]);
});

test('an oversized packet is refused on its header alone', async () => {
  const { login, id } = await hub.add('watchful', { plain: true });
  const stranger = connect(login.port, login.host).resume();
  const startedMs = performance.now();
  stranger.write(header(0x10, LIMITS.mqttLoginPacketBytes + 1));
  await closing(stranger);
  // The deadline for logging in would close it too, but only after 15 s.
  expect(performance.now() - startedMs).toBeLessThan(14_000);

  const client = await connectClient(login, { keepalive: 0 });
  const largest = Buffer.concat([jpegLike('')], LIMITS.mqttPacketBytes - 100);
  await client.publishAsync(`watchful/${id}/still`, largest, { qos: 1 });
  client.stream.write(header(0x30, LIMITS.mqttPacketBytes + 1));
  await closing(client);
  expect(hub.pushed.map(({ image }) => image.length)).toEqual([largest.length]);
});

test('random packets, before or after a login, harm no other client', async () => {
  const { login, id } = await hub.add('watchful', { plain: true });
  const bystander = await hub.add('yi-hack');
  const witness = await connectClient(bystander.login);
  const packet = fc
    .tuple(
      fc.constantFrom(0x10, 0x30, 0x32, 0x34, 0x40, 0x50, 0x62, 0x70, 0x82, 0xa2, 0xf0),
      fc.uint8Array({ maxLength: 30 }),
      fc.boolean(),
    )
    .map(([type, bytes, ownTopic]) => {
      const body = ownTopic ? [0, 22, ...Buffer.from(`watchful/${id}/`), ...bytes] : bytes;
      return Buffer.from([type, body.length, ...body]);
    });
  for (const [index, packets] of [
    ...(await fc.sample(fc.array(packet, { minLength: 1 }), { seed: 3, numRuns: 200 })),
  ].entries()) {
    const stream =
      index % 4 ? (await connectClient(login)).on('error', () => {}).stream : connect(login.port, login.host).resume();
    await closing(stream.end(Buffer.concat(packets)));
  }
  await witness.publishAsync('yicam/status', 'online', { qos: 1 });
  expect(hub.pushed.at(-1)).toMatchObject({ camera: bystander.camera, state: 'online' });
});

test('the plain port is open only while a camera needs it, and only to that camera', async () => {
  const secure = await hub.add('thingino');
  expect(secure.login.certificate).toContain('BEGIN CERTIFICATE');
  const { login, id } = await hub.add('yi-hack', { plain: true });
  const { username, password } = secure.login;
  await expect(connectClient({ ...login, username, password })).rejects.toMatchObject({ code: 5 });
  await (await connectClient(login)).endAsync();
  await hub.call('removeNode', { camera: id });
  await expect(once(connect(login.port, login.host), 'connect')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});

test('removing a camera ends its connection and its login', async () => {
  const { login, id } = await hub.add('watchful', { name: 'Shed' });
  const client = await connectClient(login, { will: { topic: `watchful/${id}/status`, payload: 'offline' } });
  hub.cameras.remove('shed');
  await closing(client);
  await expect(connectClient(login)).rejects.toMatchObject({ code: 5 });
  expect(hub.pushed).toEqual([]);
});

test('a last will is heard, unless the camera has connected again since', async () => {
  const { login, id } = await hub.add('watchful');
  const will = { topic: `watchful/${id}/status`, payload: 'offline' };
  const [stale, fresh] = [await connectClient(login, { will }), await connectClient(login, { will })];
  stale.stream.destroy();
  for (const state of ['online', 'online']) await fresh.publishAsync(will.topic, state, { qos: 1 });
  fresh.stream.destroy();
  await expect.poll(() => hub.pushed.map(({ state }) => state), PATIENTLY).toEqual(['online', 'online', 'offline']);
});

test('a second hub takes another port, and keeps it for its cameras after a restart', async () => {
  const second = await mqttHub({ port: hub.server.address.port });
  const { login } = await second.add('thingino');
  expect(login.port).not.toBe(hub.server.address.port);
  await second.close();
  const restarted = await mqttHub({ dataFolder: second.dataFolder });
  expect((await publish(login, 'cameras/x/status', 'online')).exitCode).toBe(0);
  expect((await restarted.call('listNodes')).broker).toEqual({ host: '127.0.0.1', port: login.port, reachable: false });
  await restarted.close();
});

test('500 reconnects leave memory and descriptors flat', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { login, id } = await hub.add('watchful');
  const will = { topic: `watchful/${id}/status`, payload: 'offline', retain: true };
  async function after(reconnects) {
    for (let count = 0; count < reconnects; count++) {
      const client = await connectClient(login, { will, clean: false, clientId: `c${Math.random()}` });
      await client.subscribeAsync(`watchful/${id}/${count}`, { qos: 1 });
      await client.publishAsync(`watchful/${id}/${count}`, Buffer.alloc(20_000), { qos: 1, retain: true });
      await client.endAsync(count % 2 === 0);
    }
    await expect.poll(async () => (await hub.call('listNodes')).cameras[0].connected, PATIENTLY).toBe(false);
    hub.pushed.length = 0;
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return { bytes: heapUsed + arrayBuffers, descriptors: readdirSync('/proc/self/fd').length };
  }
  const [warm, later] = [await after(100), await after(500)];
  expect(later.descriptors - warm.descriptors).toBeLessThanOrEqual(2);
  // Keeping each connection, or each message, would cost 10 MB.
  expect(later.bytes - warm.bytes).toBeLessThan(3e6);
});

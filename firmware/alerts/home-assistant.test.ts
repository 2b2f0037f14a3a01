import { once } from 'node:events';
import { createServer } from 'node:net';
import { Aedes } from 'aedes';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectClient, mosquitto, mqttHub, PATIENTLY, publish } from '../../test/support/mqtt-hub.ts';
import { type HomeAssistant, startHomeAssistant } from './home-assistant.ts';
import { Outbox } from './outbox.ts';

let hub: Awaited<ReturnType<typeof mqttHub>>;
let outbox: Outbox;
let assistant: HomeAssistant;
let topic: (rest: string) => string;
beforeEach(async () => {
  hub = await mqttHub();
  outbox = new Outbox({ ...hub, connections: { list: () => [] }, appUrl: () => 'http://localhost' });
  assistant = await startHomeAssistant({ ...hub, outbox });
  topic = (rest) => `watchful/station/${hub.history.station.id}/${rest}`;
});
afterEach(async () => {
  await assistant.close();
  await hub.close();
});

/** The latest payload of every topic. */
async function listen(login) {
  const latest = {};
  const client = await connectClient(login);
  client.on('error', () => {}).on('message', (name, payload) => Object.assign(latest, { [name]: String(payload) }));
  await client.subscribeAsync(['homeassistant/#', 'watchful/#']);
  onTestFinished(() => client.endAsync(true));
  return { latest, sees: (rest) => expect.poll(() => latest[topic(rest)], PATIENTLY) };
}

async function ownBroker(port = 0) {
  const authenticate = (_client, _user, password, done) => done(null, String(password) === 'p@ss word');
  const broker = await Aedes.createBroker({ authenticate });
  const server = createServer(broker.handle).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((resolve) => broker.close(() => server.close(resolve)));
  onTestFinished(close);
  return { login: { host: '127.0.0.1', port: server.address().port, username: 'ha', password: 'p@ss word' }, close };
}

const fall = (id) => ({ id, camera: hub.hall, kind: 'fall', atMs: hub.clock(), headline: 'Someone fell in Hall.' });

test('discovery is retained, and each entity names topics that are published', async () => {
  const login = await assistant.handlers.admitHomeAssistant({ plain: false });
  const { stdout } = await mosquitto('sub', login, ['-t', 'homeassistant/+/+/+/config', '-C', '7', '-F', '%t %p']);
  const { latest, sees } = await listen(login);
  await sees('status').toBe('online');
  const configs = stdout.split('\n').map((line) => {
    expect(line).toMatch(/^homeassistant\/\w+\/[\w-]+\/[\w-]+\/config /);
    return JSON.parse(line.slice(line.indexOf(' ')));
  });
  expect(new Set(configs.map(({ unique_id }) => unique_id)).size).toBe(7);
  for (const { state_topic, event_types } of configs) {
    if (state_topic && !event_types) await expect.poll(() => latest[state_topic], PATIENTLY).toBeTruthy();
  }
});

test.each(['0', '1'])('a subscriber that asks for QoS %s gets that', async (qos) => {
  const login = await assistant.handlers.admitHomeAssistant({ plain: true });
  expect((await mosquitto('sub', login, ['-t', 'watchful/#', '-q', qos, '-C', '1', '-F', '%q'])).stdout).toBe(qos);
});

test('occupancy follows people, and a blind camera is unavailable rather than empty', async () => {
  const { sees } = await listen(await assistant.handlers.admitHomeAssistant({ plain: true }));
  await sees(`${hub.hall}/availability`).toBe('offline');
  hub.cover(hub.hall, 0, 1);
  await sees(`${hub.hall}/occupancy`).toBe('OFF');
  for (const id of ['a', 'b']) hub.see(hub.hall, id, 1, 2, 'open');
  await sees(`${hub.hall}/people`).toBe('2');
  await sees(`${hub.hall}/occupancy`).toBe('ON');
  hub.recorder.observe({ type: 'health', camera: hub.hall, health: { state: 'down', sinceMs: hub.clock() } });
  await sees(`${hub.hall}/occupancy`).toBe('None');
  await sees(`${hub.hall}/availability`).toBe('offline');
});

test('a fall is an event, and stays on until the button is pressed; a retained press does nothing', async () => {
  const login = await assistant.handlers.admitHomeAssistant({ plain: false });
  const { latest, sees } = await listen(login);
  outbox.raise(fall('f1'));
  await sees('alert').toContain('f1');
  expect(JSON.parse(latest[topic('alert')])).toMatchObject({ event_type: 'fall', camera: 'Hall', severity: 'urgent' });
  await publish(login, topic('acknowledge'), 'PRESS', '-r');
  await sees('fall').toBe('ON');
  await publish(login, topic('acknowledge'), 'PRESS');
  await sees('fall').toBe('OFF');
});

test('a camera hears nothing of the home, and cannot acknowledge a fall', async () => {
  const { sees } = await listen(await assistant.handlers.admitHomeAssistant({ plain: false }));
  const { login } = await hub.add('thingino');
  const camera = await connectClient(login);
  const heard = [];
  await camera.on('message', (name) => heard.push(name)).subscribeAsync('homeassistant/#');
  outbox.raise(fall('f1'));
  expect((await publish(login, topic('acknowledge'), 'PRESS')).exitCode).not.toBe(0);
  await sees('fall').toBe('ON');
  expect(heard).toEqual([]);
});

test('its own broker gets the alerts that it missed while it was down, and loses the entities on disconnect', async () => {
  const first = await ownBroker();
  const { host, port, username, password } = first.login;
  const connect = (more) => assistant.handlers.connectHomeAssistant({ address: `${host}:${port}`, username, ...more });
  await expect(connect({ password: 'wrong' })).rejects.toThrow('refused the login');
  await connect({ password });
  await (await listen(first.login)).sees('status').toBe('online');
  await first.close();
  await expect.poll(() => assistant.handlers.describeHomeAssistant().connected, PATIENTLY).toBe(false);
  outbox.raise(fall('f2'));

  const { latest, sees } = await listen((await ownBroker(port)).login);
  await sees('fall').toBe('ON');
  await sees('alert').toContain('f2');
  await assistant.handlers.disconnectHomeAssistant();
  const left = () => Object.keys(latest).filter((name) => name.endsWith('/config') && latest[name]);
  await expect.poll(left, PATIENTLY).toEqual([]);
});

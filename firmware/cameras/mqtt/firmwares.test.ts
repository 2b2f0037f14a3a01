import { afterEach, beforeEach, expect, test } from 'vitest';
import { connectClient, jpegLike, mqttHub, PATIENTLY, publish } from '../../../test/support/mqtt-hub.ts';

let hub: Awaited<ReturnType<typeof mqttHub>>;
beforeEach(async () => {
  hub = await mqttHub();
});
afterEach(() => hub.close());

const image = jpegLike('picture');
const SEEN = [
  { type: 'presence', state: 'online' },
  { type: 'motion', on: true },
  { type: 'still', image, atMs: undefined },
];
const CONVERSATIONS = {
  thingino: {
    'cameras/ing-1/status': 'online',
    'cameras/ing-1/motion_guard/state': 'ON',
    'cameras/ing-1/motion/state': 'ON',
    'cameras/ing-1/live_view/image': `${image.toString('base64').replace(/.{8}/g, '$&\r\n')}`,
  },
  mjpeg2sd: {
    'homeassistant/sensor/ESP-CAM/lwt': 'online',
    'homeassistant/sensor/ESP-CAM/status': '{"MOTION":"ON"}',
    'homeassistant/sensor/ESP-CAM/motion': 'on',
    'homeassistant/sensor/ESP-CAM/still': image,
  },
  'yi-hack': {
    'yicam/status': 'online',
    'yicam/motion_detection': 'motion_start',
    'yicam/motion_detection_image': image,
  },
  'home-assistant': {
    'homeassistant/camera/shed/config': '{"~":"shed","t":"~/jpg","avty_t":"~/up","image_encoding":"b64"}',
    'homeassistant/binary_sensor/shed/pir/config': '{"state_topic":"shed/pir","device_class":"motion"}',
    'shed/up': 'Online\n',
    'shed/pir': 'ON',
    'shed/jpg': image.toString('base64'),
  },
};

test.each(Object.entries(CONVERSATIONS))('%s gives presence, motion and a still', async (firmware, messages) => {
  const { login, camera } = await hub.add(firmware, { plain: true });
  for (const [topic, payload] of Object.entries(messages)) await publish(login, topic, payload);
  expect(hub.pushed).toEqual(SEEN.map((seen) => ({ camera, ...seen })));
});

test('one discovery message for the whole device will do, with payloads of its own', async () => {
  const { login, camera } = await hub.add('home-assistant');
  const device = {
    avty: [{ t: 'shed/up', pl_avail: 'connected', pl_not_avail: 'lost' }],
    cmps: {
      view: { p: 'camera', t: 'shed/jpg' },
      pir: { p: 'binary_sensor', dev_cla: 'motion', stat_t: 'shed/pir', pl_on: 0, pl_off: 1 },
      button: { p: 'device_automation', t: 'shed/button' },
    },
  };
  await publish(login, 'homeassistant/device/shed/config', JSON.stringify(device));
  for (const [topic, payload] of Object.entries({ up: 'connected', pir: '0', jpg: image })) {
    await publish(login, `shed/${topic}`, payload);
  }
  expect(hub.pushed).toEqual(SEEN.map((seen) => ({ camera, ...seen })));
});

test('an announced topic is remembered over a restart', async () => {
  const { login } = await hub.add('home-assistant');
  await publish(login, 'homeassistant/camera/shed/config', '{"topic":"shed/jpg"}', '-r');
  await hub.close();
  hub = await mqttHub({ dataFolder: hub.dataFolder });
  await publish(login, 'shed/jpg', image);
  expect(hub.pushed).toMatchObject([{ type: 'still', image }]);
});

test.each([
  ['thingino', 'cameras/a/motion/state', 'cameras/a/snapshot/set', '1'],
  ['mjpeg2sd', 'home/sensor/a/motion', 'home/sensor/a/cmd', 'still'],
])('%s is asked for a still on motion', async (firmware, motion, command, payload) => {
  const client = await connectClient((await hub.add(firmware)).login);
  const heard = [];
  await client.on('message', (topic, body) => heard.push([topic, String(body)])).subscribeAsync(command);
  client.publish(motion, 'ON');
  await expect.poll(() => heard[0], PATIENTLY).toEqual([command, payload]);
});

test('a retained picture is never live, and counts only during motion', async () => {
  const { login } = await hub.add('yi-hack');
  await publish(login, 'yicam/motion_detection_image', image, '-r');
  expect(hub.pushed).toEqual([]);
  expect((await hub.call('listNodes')).cameras[0].problem).toContain('Turn retain off');
  await publish(login, 'yicam/motion_detection', 'motion_start', '-r');
  await publish(login, 'yicam/motion_detection_image', image, '-r');
  expect(hub.pushed.at(-1)).toMatchObject({ type: 'still', atMs: hub.clock() });
});

test('a message that is no picture costs only itself', async () => {
  const { login, id } = await hub.add('watchful');
  const client = await connectClient(login);
  for (const payload of [image, 'nonsense', image])
    await client.publishAsync(`watchful/${id}/still`, payload, { qos: 1 });
  await client.publishAsync(`watchful/${id}/held/90000`, image, { qos: 1 });
  expect(hub.pushed.map(({ atMs }) => atMs)).toEqual([undefined, undefined, hub.clock() - 90_000]);
});

test('an offered stream is watched only once the owner approves that very address', async () => {
  const { login, id, camera } = await hub.add('tasmota', { plain: true });
  await publish(login, 'tele/cam/INFO2', '{"Info2":{"Hostname":"cam","IPAddress":"127.0.0.2"}}');
  const address = 'http://127.0.0.2:81/stream';
  expect((await hub.call('listNodes')).cameras[0].advertised).toBe(address);
  expect(hub.cameras.setup(camera).source).toBe(`mqtt:${id}`);
  await expect(hub.call('approveAddress', { camera, address: 'http://127.0.0.3:81/stream' })).rejects.toThrow('offer');
  await hub.call('approveAddress', { camera, address });
  await publish(login, 'tele/cam/INFO2', '{"Info2":{"IPAddress":"127.0.0.4"}}');
  expect(hub.cameras.setup(camera).source).toBe(address);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY } from '../../../test/support/mqtt-hub.ts';
import { ONVIF_LOGIN, onvifCamera } from '../../../test/support/onvif-camera.ts';
import { stationParts } from '../../../test/support/station-parts.ts';
import { readMovement } from './onvif-motion.ts';
import { startDiscovery } from './start.ts';

function discovery(parts = stationParts()) {
  const pushed = [];
  const push = (_camera, { on }) => pushed.push(on);
  const started = startDiscovery({
    ...parts,
    host: '127.0.0.1',
    push,
    cameraRequests: {
      addCamera: (wanted) => parts.cameras.add(wanted),
      changeCamera: ({ camera, ...changes }) => parts.cameras.change(camera, changes),
    },
  });
  onTestFinished(started.close);
  const add = (address, login = ONVIF_LOGIN) => started.handlers.addFoundCamera({ name: 'Garden', address, ...login });
  return { ...started, parts, pushed, add };
}

async function camera(host, options) {
  const started = await onvifCamera(host, options);
  onTestFinished(started.close);
  return started;
}

test('a camera is asked for its streams, and its password goes only to the host that was named', async () => {
  const login = `admin:${encodeURIComponent(ONVIF_LOGIN.password)}`;
  expect(await discovery().add((await camera()).address)).toMatchObject({
    source: `rtsp://${login}@127.0.0.1:554/main?a=1&b=2`,
    subSource: `rtsp://${login}@127.0.0.1:554/sub?a=1&b=2`,
  });
});

test('its motion events wake the detector, also after a restart, until every rule is calm', async () => {
  const [first, garden] = [discovery(), await camera()];
  garden.notify('tns1:Device/Trigger/Relay', 'LogicalState', 'true');
  await first.add(garden.address);
  first.close();
  const { pushed } = discovery(stationParts(first.parts.dataFolder));
  garden.notify('tns1:RuleEngine/CellMotionDetector/Motion', 'IsMotion', 'true');
  garden.notify('tns1:VideoSource/MotionAlarm', 'State', '1');
  garden.notify('tns1:RuleEngine/CellMotionDetector/Motion', 'IsMotion', 'false');
  await expect.poll(() => pushed, PATIENTLY).toEqual([true]);
  garden.notify('tns1:VideoSource/MotionAlarm', 'State', '0');
  await expect.poll(() => pushed, { timeout: 25_000 }).toEqual([true, false]);
});

test('a camera that knows only HTTP digest gives its streams and its events, and can refuse a password', async () => {
  const [{ add, pushed }, garden] = [discovery(), await camera(undefined, { digestOnly: true })];
  await expect(add(garden.address, { username: 'admin', password: 'no' })).rejects.toThrow('refused the user name');
  expect((await add(garden.address)).source).toContain('/main');
  garden.notify('tns1:RuleEngine/LineDetector/Crossed', 'ObjectId', '15');
  await expect.poll(() => pushed, PATIENTLY).toEqual([true]);
});

test('each object in a field has a state of its own, which ends when it is deleted', async () => {
  const [{ add, pushed }, garden] = [discovery(), await camera()];
  const inside = (value, object, operation) =>
    garden.notify('tns1:RuleEngine/FieldDetector/ObjectsInside', 'IsInside', value, { object, operation });
  for (const object of ['7', '8']) inside('true', object, 'Initialized');
  inside('false', '7', 'Changed');
  inside('true', '8', 'Changed');
  inside('true', '8', 'Deleted');
  await add(garden.address);
  await expect.poll(() => pushed, { timeout: 25_000 }).toEqual([true, false]);
});

test('a camera that is down is given its new address, and keeps its masks and its motion events', async () => {
  const { add, parts, pushed } = discovery();
  const { id } = await add((await camera()).address);
  const masks = [[0, 0.5, 1].map((x) => ({ x, y: x * x }))];
  parts.cameras.change(id, { masks });
  const moved = await camera('127.0.0.2');
  await expect(add(moved.address)).rejects.toThrow('already a camera named Garden');
  parts.cameras.noteHealth(id, { state: 'down', sinceMs: 0 });
  const there = expect.stringContaining('@127.0.0.2:554/');
  expect(await add(moved.address)).toMatchObject({ id, masks, source: there, subSource: there });
  moved.notify('tns1:VideoSource/MotionAlarm', 'State', '1');
  await expect.poll(() => pushed, PATIENTLY).toEqual([true]);
});

test('a wrong password, a web page and a closed port are each named', async () => {
  const { add } = discovery();
  const garden = await camera();
  await expect(add(garden.address, { username: 'admin', password: 'no' })).rejects.toThrow('refused the user name');
  const page = createServer((_request, response) => response.end('<html>Hello</html>')).listen(0, '127.0.0.1');
  await once(page, 'listening');
  const address = `127.0.0.1:${page.address().port}`;
  await expect(add(address)).rejects.toThrow('did not answer as an ONVIF camera');
  await once(page.close(), 'close');
  await expect(add(address)).rejects.toThrow('did not answer.');
});

test('a hub on loopback does not search the network', async () => {
  expect(await discovery().handlers.findCameras()).toMatchObject({ searchedNetwork: false });
});

test('a malformed notification says nothing of movement', async () => {
  const property = fc.property(fc.anything(), (data) => {
    expect(readMovement({ topic: 'Motion', message: { message: { data } } })).toBeUndefined();
  });
  await fc.assert(property, { seed: 3 });
});

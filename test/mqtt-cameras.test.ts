// Cameras with other firmware, played by Mosquitto's client, against a running station.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ensureDemoFootage } from '../build/demo-footage.ts';
import { publish } from './support/mqtt-hub.ts';
import { scratchFolder } from './support/scratch.ts';
import { ffmpegFile } from './support/video-files.ts';
import { startWatchful, watchful, watchfulJson } from './support/watchful.ts';

const PATIENTLY = { timeout: 100_000, interval: 1000 };
const data = scratchFolder();
const owner = (...words) => watchfulJson([...words, '--data', data]);
const recorded = async (camera) => (await owner('export')).filter((record) => record.camera === camera);
const people = async (camera) => (await recorded(camera)).filter(({ label }) => label === 'person');

let station: Awaited<ReturnType<typeof startWatchful>>;
let picture: Buffer;
beforeAll(async () => {
  picture = readFileSync(await ffmpegFile(['-i', await ensureDemoFootage(), '-frames:v', '1', '-q:v', '3'], 'jpg'));
  station = await startWatchful(['up', '--data', data, '--port', '0', '--no-demo']);
});
afterAll(() => station.stop());

test('broken JPEGs cost only themselves, and one still is enough for a moment', async () => {
  const [{ login, camera }] = await owner('nodes', 'add', 'Shed', '--firmware', 'Yi Hack', '--plain');
  const garbled = Buffer.concat([picture.subarray(0, 300), Buffer.alloc(5000, 0xff)]);
  for (const image of [picture.subarray(0, 20), picture.subarray(0, 700), garbled]) {
    expect((await publish(login, 'yicam/motion_detection_image', image)).exitCode).toBe(0);
  }
  await publish(login, 'yicam/motion_detection_image', picture);
  await expect.poll(() => people(camera), PATIENTLY).not.toEqual([]);
});

test('a held still is a moment at its own time, and no coverage', async () => {
  const [{ login, camera, id }] = await owner('nodes', 'add', 'Gate', '--firmware', 'watchful');
  await publish(login, `watchful/${id}/held/3600000`, picture);
  await expect.poll(() => people(camera), PATIENTLY).not.toEqual([]);
  expect(Date.parse((await people(camera))[0].from)).toBeLessThan(Date.now() - 3_500_000);
  expect((await recorded(camera)).filter(({ type }) => type === 'coverage')).toEqual([]);
});

test.each([
  [['nodes', 'approve', '12345'], 'ten letters and digits'],
  [['nodes', 'approve', '7k3qd', 'x92mb'], 'No node with that code is waiting'],
  [['nodes', 'add', 'Porch', '--firmware', 'acme'], 'Choose from'],
  [['home-assistant', 'connect', 'http://localhost'], 'Give mqtt://host'],
])('%j fails with its cause', async (words, cause) => {
  expect(await watchful([...words, '--data', data])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(cause),
  });
});

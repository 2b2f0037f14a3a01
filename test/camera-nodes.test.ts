// A hub, two nodes and an ONVIF camera, each on a machine of its own, driven as their owner would.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { homeNetwork } from './support/home-network.ts';
import { scratchFolder } from './support/scratch.ts';
import { makeVideo } from './support/video-files.ts';
import { CLI, jsonLines, watchfulJson } from './support/watchful.ts';

const PATIENTLY = { timeout: 100_000, interval: 1000 };
const data = scratchFolder();
const owner = (...words) => watchfulJson([...words, '--data', data]);

let network: Awaited<ReturnType<typeof homeNetwork>>;
beforeAll(async () => {
  network = await homeNetwork();
});
afterAll(() => network.close());

function start(machine, ...words) {
  const child = machine.node(CLI, ...words, '--json');
  let printed = '';
  child.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  return { child, machine, latest: () => jsonLines(printed).at(-1) };
}

async function startHub(machine, host, folder = data) {
  const hub = start(machine, 'up', '--data', folder, '--host', host, '--port', '0');
  await Promise.race([
    once(hub.child.stdout, 'data'),
    hub.child.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return hub;
}

async function stop({ child }) {
  child.kill();
  await child;
}

test('two nodes go from first start to a moment with one confirmation each, and follow the hub when it moves', async () => {
  const hub = await startHub(await network.machine('192.0.2.1'), '0.0.0.0');
  const nodes = [];
  for (const [index, encoder] of ['h264', 'mjpeg'].entries()) {
    const options = ['--data', scratchFolder(), '--name', 'Garden', '--source', await makeVideo({ encoder })];
    nodes.push(start(await network.machine(`192.0.2.${10 + index}`), 'node', ...options));
  }
  await expect
    .poll(async () => (await owner('nodes')).filter(({ type }) => type === 'waiting'), PATIENTLY)
    .toHaveLength(2);
  const cameras = [];
  for (const node of nodes) cameras.push(...(await owner('nodes', 'approve', node.latest().code)));
  expect(cameras.map(({ name }) => name)).toEqual(['Garden', 'Garden 2']);

  const sawPeople = async () => {
    const people = (await owner('export')).filter(({ label }) => label === 'person');
    return cameras.map(({ camera }) => people.some((moment) => moment.camera === camera));
  };
  await expect.poll(sawPeople, PATIENTLY).toEqual([true, true]);

  await stop(hub);
  await hub.machine.moveTo('192.0.2.2');
  await nodes[1].machine.moveTo('192.0.2.21');
  const moved = await startHub(hub.machine, '0.0.0.0');
  for (const node of nodes) await expect.poll(() => node.latest().hub, PATIENTLY).toContain('192.0.2.2:');

  await owner('nodes', 'remove', 'garden 2');
  await expect.poll(() => nodes.map((node) => node.latest().state), PATIENTLY).toEqual(['connected', 'waiting']);
  await Promise.all([...nodes, moved].map(stop));
}, 400_000);

test('an ONVIF camera is found among broken answers, at the address that it answered from', async () => {
  const camera = (await network.machine('192.0.2.30')).node(
    join(import.meta.dirname, 'support/onvif-camera.ts'),
    '192.0.2.30',
  );
  await once(camera.stdout, 'data');
  const hub = await startHub(await network.machine('192.0.2.3'), '0.0.0.0');
  const found = (await owner('camera', 'find')).filter(({ kind }) => kind === 'onvif');
  expect(found).toMatchObject([{ name: 'Garden Cam X100', address: expect.stringContaining('//192.0.2.30:') }]);
  await stop(hub);
});

test('a hub on loopback opens no mDNS socket', async () => {
  const hub = await startHub(await network.machine('192.0.2.4'), '127.0.0.1', scratchFolder());
  expect(readFileSync(`/proc/${hub.child.pid}/net/udp`, 'utf8').trim().split('\n').slice(1)).toEqual([]);
  await stop(hub);
});

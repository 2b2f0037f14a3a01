import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Decoder } from '../../firmware/media/decoder.ts';
import { ANNEX_B_H264 } from '../../firmware/media/frame.ts';
import { joinProofs } from '../../firmware/protocol/node-join.ts';
import { connectClient, mqttHub, PATIENTLY } from '../../test/support/mqtt-hub.ts';
import { scratchFolder } from '../../test/support/scratch.ts';
import { makeVideo } from '../../test/support/video-files.ts';
import { jsonLines, watchful } from '../../test/support/watchful.ts';

async function hubFor(options) {
  const hub = await mqttHub(options);
  onTestFinished(hub.close);
  const waiting = () => expect.poll(async () => (await hub.call('listNodes')).waiting, PATIENTLY).toHaveLength(1);
  return {
    ...hub,
    waiting,
    port: hub.server.address.port,
    gets: (find) => expect.poll(() => hub.pushed.some(find), PATIENTLY).toBe(true),
  };
}

function startNode({ port }, source, folder = scratchFolder()) {
  const child = watchful([
    'node',
    '--json',
    '--data',
    folder,
    '--name',
    'Shed',
    '--hub',
    `127.0.0.1:${port}`,
    '--source',
    source,
  ]);
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].on('data', (chunk) => Object.assign(said, { [name]: said[name] + chunk }));
  const stop = () => {
    child.kill();
    return child;
  };
  onTestFinished(stop);
  const status = () => jsonLines(said.stdout).at(-1);
  return { folder, said, stop, status, becomes: (state) => expect.poll(() => status()?.state, PATIENTLY).toBe(state) };
}

async function joined(hub, source) {
  const node = startNode(hub, source);
  await Promise.all([hub.waiting(), node.becomes('waiting')]);
  await hub.call('approveNode', { code: ` ${node.status().code.toLowerCase()} ` });
  await node.becomes('connected');
  return node;
}

test('a node sends nothing until its code is given, then video that decodes, and nothing once it is removed', async () => {
  const hub = await hubFor();
  const node = startNode(hub, await makeVideo({ encoder: 'bFrames' }));
  await Promise.all([hub.waiting(), node.becomes('waiting')]);
  const { code, id } = node.status();
  await expect(hub.call('approveNode', { code: '00000-00000' })).rejects.toThrow('No node with that code');
  expect(hub.pushed).toEqual([]);

  expect(await hub.call('approveNode', { code })).toMatchObject({ name: 'Shed', id });
  await hub.gets(({ state }) => state === 'online');
  await hub.gets(({ type, on }) => type === 'motion' && on);
  const keyframes = () => hub.pushed.filter(({ keyframe }) => keyframe);
  await expect.poll(() => keyframes().length, PATIENTLY).toBeGreaterThan(1);
  const decoder = new Decoder({ masks: [] });
  expect(await decoder.keyframe({ ...keyframes()[1], atMs: 0, format: ANNEX_B_H264 })).toMatchObject({ width: 512 });
  await decoder.close();

  await hub.call('removeNode', { camera: 'shed' });
  hub.pushed.length = 0;
  await node.becomes('waiting');
  expect(node.status().id).not.toBe(id);
  expect(hub.pushed).toEqual([]);
  expect(await node.stop()).toMatchObject({ exitCode: 0, stderr: '' });
  expect(globSync('**', { cwd: node.folder }).filter((name) => name.includes('held'))).toEqual([]);
});

test('while its hub is away a node holds motion, and tells another hub at that address nothing', async () => {
  const hub = await hubFor();
  const node = await joined(hub, await makeVideo({ encoder: 'h265' }));
  await hub.gets(({ type, atMs }) => type === 'still' && atMs === undefined);
  await hub.close();

  const other = await hubFor({ port: hub.port });
  await expect.poll(() => node.said.stderr, PATIENTLY).toContain('not the hub that this node joined');
  expect(await other.call('listNodes')).toMatchObject({ waiting: [], cameras: [] });
  await other.close();

  const back = await hubFor({ dataFolder: hub.dataFolder });
  await back.gets(({ atMs }) => atMs < back.clock() - 500);
  await node.stop();
  await back.gets(({ state }) => state === 'offline');
  await startNode(back, '/nonexistent.mp4', node.folder).becomes('connected');
});

test('held stills outlast a restart of the node, sealed, and keep their time', async () => {
  const hub = await hubFor();
  const node = await joined(hub, await makeVideo());
  const shelved = () => globSync(join(node.folder, 'held/*.jwe'));
  await hub.gets(({ type, on }) => type === 'motion' && on);
  await hub.close();
  await expect.poll(() => shelved().length, PATIENTLY).toBeGreaterThan(1);
  await node.stop();
  const timesMs = shelved().map((path) => Number(path.match(/(\d+)\.jwe/)[1]));
  expect(readFileSync(shelved()[0], 'latin1')).not.toMatch(/\xff\xd8|^.9j./);
  writeFileSync(join(node.folder, 'held/1.jwe'), 'cut short');

  const back = await hubFor({ dataFolder: hub.dataFolder });
  back.time.nowMs += 3_600_000;
  startNode(back, '/nonexistent.mp4', node.folder);
  await expect.poll(shelved, PATIENTLY).toEqual([]);
  const stills = back.pushed.filter(({ type }) => type === 'still');
  expect(stills).toHaveLength(timesMs.length);
  // This hub's clock stands still, so the seconds that the sending took show as an error.
  for (const { atMs } of stills) expect(Math.abs(atMs - timesMs[0])).toBeLessThan(120_000);
});

test('a proof made for another certificate is worthless', async () => {
  const hub = await hubFor();
  const [id, code, password] = ['0123456789ab', '7K3QDX92MB', '0123456789abcdef'];
  const proofs = joinProofs(code, { id, password, fingerprint: '0'.repeat(64) });
  const manual = readFileSync(join(import.meta.dirname, '../../docs/nodes.md'), 'utf8');
  for (const proof of Object.values(proofs)) expect(manual).toContain(proof);

  const { cert: certificate } = await hub.server.certificate();
  const client = await connectClient({ ...hub.server.address, username: `join-${id}`, password, certificate });
  await client.publishAsync(`watchful/${id}/join`, JSON.stringify({ name: 'Relayed', proof: proofs.node }), { qos: 1 });
  await hub.waiting();
  await expect(hub.call('approveNode', { code })).rejects.toThrow('No node with that code');
});

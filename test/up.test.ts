// The main job, as a newcomer meets it.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startRtspCamera } from './support/rtsp-camera.ts';
import { startStation } from './support/running-station.ts';
import { scratchFolder } from './support/scratch.ts';
import { makeVideo } from './support/video-files.ts';
import { jsonLines, watchful, watchfulJson } from './support/watchful.ts';

const PATIENTLY = { timeout: 90_000, interval: 1000 };

async function started(args, data?) {
  const station = await startStation(args, data);
  onTestFinished(() => station.stop());
  return station;
}

async function verdictOf(data, question) {
  return (await watchfulJson(['ask', question, '--data', data]))[0].verdict;
}

test('a first run prints a curl line, which answers from the demo footage until a real camera replaces it', async () => {
  const data = join(scratchFolder(), 'new');
  const up = watchful(['up', '--data', data, '--port', '0']);
  onTestFinished(() => void up.kill('SIGKILL'));
  let printed = '';
  while (!/curl .*\n/.test(printed)) printed += (await once(up.stdout, 'data'))[0];
  const curl = /curl .*/.exec(printed)[0];
  const answer = async () => JSON.parse((await execa('sh', ['-c', curl])).stdout).result.content[0].text;
  await vi.waitFor(async () => expect(await answer()).toMatch(/^I see .*(person|people|someone)/i), PATIENTLY);

  await watchfulJson(['camera', 'add', 'Porch', await makeVideo(), '--data', data]);
  await vi.waitFor(async () => {
    const records = jsonLines((await watchful(['export', '--data', data])).stdout);
    expect(records.filter(({ type }) => type === 'camera').map(({ name }) => name)).toEqual(['Porch']);
    expect(records.filter(({ camera }) => camera === 'demo')).toEqual([]);
  }, PATIENTLY);
  up.kill('SIGTERM');
  expect((await up).exitCode).toBe(0);
});

test('an RTSP camera is answered from over MCP, and gives "unknown" once it is down', async () => {
  const login = { user: 'owner', password: 'p@ss #1%' };
  const camera = await startRtspCamera({ live: { file: await makeVideo({ times: 30 }) } }, { login });
  onTestFinished(camera.stop);
  const station = await started(['--camera', ` Porch =${camera.url('live', `${login.user}:${login.password}`)}`]);
  const key = await station.newKey();
  const ask = async () => (await station.tool(key, 'ask', { question: 'Is anyone on the porch?' })).structuredContent;
  await vi.waitFor(async () => expect((await ask()).verdict).toBe('seen'), PATIENTLY);
  expect((await station.tool(key, 'get_picture', { moment: (await ask()).moments[0].id })).isError).toBe(true);

  await camera.stop();
  await vi.waitFor(async () => expect((await ask()).verdict).toBe('unknown'), PATIENTLY);
  expect(await verdictOf(station.data, 'Is anyone on the porch?')).toBe('unknown');
  const doctor = await watchful(['doctor', '--data', station.data]);
  expect([doctor.exitCode, doctor.stdout]).toEqual([1, expect.stringContaining('✗ Camera Porch: down')]);
  expect(station.log() + doctor.stdout).not.toContain('p@ss');
});

test('a wrong address and a wrong password each get one line, and the hub keeps trying', async () => {
  const camera = await startRtspCamera(
    { live: { file: await makeVideo() } },
    { login: { user: 'a', password: 'right' } },
  );
  onTestFinished(camera.stop);
  const station = await started([
    '--camera',
    `Porch=${camera.url('live', 'a:secret')}`,
    '--camera',
    'Hall=rtsp://127.0.0.1:9/',
  ]);
  await vi.waitFor(() => expect(station.log().trim().split('\n')).toHaveLength(2), PATIENTLY);
  expect(station.log()).toMatch(/^Porch .*password/m);
  expect(station.log()).toMatch(/^Hall /m);
  expect(station.log()).not.toContain('secret');
});

test('what cannot start says why in one line', async () => {
  const station = await started(['--no-demo']);
  const notes = join(scratchFolder(), 'notes.mp4');
  writeFileSync(notes, 'milk, eggs');
  const cases = [
    [['--port', new URL(station.origin).port], /^Port \d+ is in use/],
    [['--data', station.data], /^A hub is already running/],
    [['--camera', `Porch=${notes}`], /video/],
    [['--camera', 'rtsp://me:secret@127.0.0.1/?a=b'], /^Give each --camera as NAME=SOURCE/],
    [['--door', 'Porch'], /^There is no camera "Porch"/],
    [['--timezone', 'Mars'], /not a time zone/],
  ];
  for (const [args, cause] of cases) {
    const { exitCode, stdout, stderr } = await watchful(['up', '--data', scratchFolder(), '--port', '0', ...args]);
    expect({ exitCode, stdout, lines: stderr.split('\n') }).toEqual({
      exitCode: 1,
      stdout: '',
      lines: [expect.stringMatching(cause)],
    });
    expect(stderr).not.toContain('secret');
  }
});

test('a flashed hub records nothing until it is claimed', async () => {
  const data = scratchFolder();
  writeFileSync(join(data, 'claim-code'), 'ABCDE-12345\n');
  const station = await started(['--camera', `Porch=${await makeVideo()}`], data);
  const isWatching = async () => (await station.call('listCameras')).cameras[0].watching;
  await new Promise((resolve) => setTimeout(resolve, 3000));
  expect(await isWatching()).toBe(false);
  await station.home.claim({ code: 'abcde 12345', password: 'a long enough password' });
  await vi.waitFor(async () => expect(await isWatching()).toBe(true), PATIENTLY);
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cameraAt, startLiveVision } from '../../../test/support/live-vision.ts';
import { startRtspCamera } from '../../../test/support/rtsp-camera.ts';
import { ffmpegFile, makeVideo } from '../../../test/support/video-files.ts';
import { readVideo } from '../../media/file.ts';

const file = await makeVideo({ times: 40 });
const quiet = await ffmpegFile([
  '-f',
  'lavfi',
  '-i',
  'testsrc2=s=320x240:r=5:d=1',
  '-vf',
  'trim=end_frame=1,tpad=stop=899:stop_mode=clone',
  '-g',
  '5',
  '-preset',
  'veryfast',
]);
const login = { user: 'admin', password: 'tr0ub@dor #3' };
const SIGN_IN = `${login.user}:${login.password}`;

function start(onTestFinished) {
  const live = startLiveVision();
  onTestFinished(() => live.vision.close());
  return live;
}

async function serve(onTestFinished, options = {}) {
  const server = await startRtspCamera({ live: { file: quiet } }, { login, ...options });
  onTestFinished(() => server.stop());
  return server;
}

test.concurrent('a camera that reboots is a gap and comes back, while the others go on', async ({ onTestFinished }) => {
  const { vision, all, until, untilHealth, observations, logged } = start(onTestFinished);
  const [server, hung] = [await serve(onTestFinished), await serve(onTestFinished)];
  hung.hang();
  vision.watch([
    cameraAt('Hung', hung.url('live', SIGN_IN)),
    cameraAt('Porch', server.url('live', SIGN_IN)),
    cameraAt('Locked', server.url('live', `${SIGN_IN}!`)),
    cameraAt('Battery', server.url('none', SIGN_IN), { sleeps: true }),
    cameraAt('Hall', quiet),
  ]);
  await Promise.all([untilHealth('Porch', 'watching'), untilHealth('Hall', 'watching'), untilHealth('Locked', 'down')]);
  await untilHealth('Battery', 'asleep');
  expect(all('health', 'Locked')[0].health.reason).toMatch(/^Locked refused the password/);
  expect(await vision.run('liveFrame', { camera: 'Porch', afterMs: 0, width: 160 })).toMatchObject({ live: true });

  await server.stop();
  await untilHealth('Porch', 'down');
  const downMs = Date.now();
  expect(await vision.run('snapshot', { camera: 'Porch', width: 160 })).toMatchObject({ live: false });
  await expect(vision.run('liveFrame', { camera: 'Porch', afterMs: 0, width: 160 })).rejects.toThrow(/^Porch /);
  const backMs = Date.now();
  await serve(onTestFinished, { port: server.port });
  await until(() => expect(all('coverage', 'Porch').at(-1).fromMs).toBeGreaterThan(downMs));
  expect(all('coverage', 'Porch').filter(({ fromMs, toMs }) => fromMs < backMs - 1000 && toMs > downMs + 1000)).toEqual(
    [],
  );
  expect(all('health', 'Hall')).toHaveLength(1);
  expect(all('coverage', 'Battery')).toEqual([]);

  const shown = ['cmdline', 'environ'].map((name) => readFileSync(`/proc/${vision.pid}/${name}`, 'utf8'));
  expect(JSON.stringify([observations, logged, shown])).not.toContain('tr0ub');
});

test.concurrent.for(['SIGKILL', 'SIGSTOP'])(
  'after %s the process is replaced, and the time is a gap',
  async (signal, { onTestFinished }) => {
    const { vision, all, until, untilHealth, logged } = start(onTestFinished);
    vision.watch([cameraAt('Hall', quiet)]);
    await untilHealth('Hall', 'watching');
    const [{ pid }, struckMs] = [vision, Date.now()];
    process.kill(pid, signal);
    await until(() =>
      expect(all('health', 'Hall').map(({ health }) => health.state)).toEqual(['watching', 'down', 'watching']),
    );
    await until(() => expect(all('coverage', 'Hall').at(-1).fromMs).toBeGreaterThan(struckMs));
    expect(vision.pid).not.toBe(pid);
    expect(logged.join()).toContain('Video processing ended');
  },
);

test.concurrent('a probe names what is wrong, and a change of name interrupts nothing', async ({ onTestFinished }) => {
  const { vision, all, untilHealth } = start(onTestFinished);
  const server = await serve(onTestFinished);
  const camera = cameraAt('Porch', server.url('live', SIGN_IN));
  await vision.probe(camera);
  await expect(vision.probe({ ...camera, subSource: server.url('small', SIGN_IN) })).rejects.toThrow(
    /^The sub-stream of Porch has no stream/,
  );
  await expect(vision.probe(cameraAt('Notes', import.meta.filename))).rejects.toThrow('is not a video');

  vision.watch([camera]);
  await untilHealth('Porch', 'watching');
  vision.watch([{ ...camera, name: 'Veranda', door: true }]);
  await vision.run('liveFrame', { camera: 'Porch', afterMs: Date.now(), width: 160 });
  expect(all('health', 'Porch')).toHaveLength(1);
  vision.watch([{ ...camera, source: server.url('moved', SIGN_IN) }]);
  await untilHealth('Porch', 'down');
  vision.watch([]);
  await expect(vision.run('snapshot', { camera: 'Porch', width: 160 })).rejects.toThrow('not being watched');
});

test.concurrent('a covered lens is no coverage', async ({ onTestFinished }) => {
  const { vision, all, untilHealth } = start(onTestFinished);
  vision.watch([
    cameraAt('Hall', await ffmpegFile(['-f', 'lavfi', '-i', 'color=0x202020:s=320x240:r=5:d=9', '-g', '5'])),
  ]);
  await untilHealth('Hall', 'down');
  expect(all('health', 'Hall').at(-1).health.reason).toContain('covered');
  expect(all('coverage', 'Hall')).toEqual([]);
});

test.concurrent('pushed stills and video are watched, and a held still is only history', async ({ onTestFinished }) => {
  const { vision, all, until, untilHealth, untilFirst } = start(onTestFinished);
  const [{ data: image }] = await Array.fromAsync(readVideo(await makeVideo({ encoder: 'mjpeg' })));
  const sleeper = cameraAt('Sleeper', 'mqtt:Sleeper', { sleeps: true });
  vision.watch([sleeper, ...['Stills', 'Held', 'Video'].map((id) => cameraAt(id, `mqtt:${id}`))]);

  vision.push('Sleeper', { type: 'still', image: image.subarray(0, 10) });
  await untilHealth('Sleeper', 'down');
  expect(all('health', 'Sleeper').at(-1).health.reason).toContain('not a JPEG');

  vision.push('Stills', { type: 'still', image: image.subarray(0, 10) });
  vision.push('Stills', { type: 'still', image });
  expect((await untilFirst('moment', 'Stills')).moment.label).toBe('person');
  vision.push('Stills', { type: 'presence', state: 'asleep' });
  await untilHealth('Stills', 'asleep');
  vision.push('Stills', { type: 'presence', state: 'offline' });
  await untilHealth('Stills', 'down');

  const atMs = Date.now() - 3_600_000;
  for (const laterMs of [0, 2000, 4000]) vision.push('Held', { type: 'still', image, atMs: atMs + laterMs });
  expect((await untilFirst('moment', 'Held')).moment.fromMs).toBe(atMs);
  await until(() => expect(all('moment', 'Held').map(({ moment }) => moment.toMs - moment.fromMs)).toContain(4000));

  const annexB = ['-t', '6', '-c', 'copy', '-bsf', 'h264_mp4toannexb,h264_metadata=aud=insert'];
  const bare = readFileSync(await ffmpegFile(['-i', file, ...annexB], 'h264'), 'latin1');
  const delimiter = '\0\0\0\x01\x09';
  for (const [index, unit] of bare.split(delimiter).slice(1).entries()) {
    const data = Buffer.from(delimiter + unit, 'latin1');
    vision.push('Video', { type: 'h264', data, keyframe: index % 10 === 0, ptsMs: 100 * index });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await untilFirst('moment', 'Video');
  vision.push('Video', { type: 'presence', state: 'offline' });
  expect(readFileSync((await untilFirst('clip', 'Video')).path).includes('avcC')).toBe(true);
  expect(all('coverage', 'Held')).toEqual([]);
});

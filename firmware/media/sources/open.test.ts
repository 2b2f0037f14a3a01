import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startRtspCamera } from '../../../test/support/rtsp-camera.ts';
import { makeVideo } from '../../../test/support/video-files.ts';
import { readVideo } from '../file.ts';
import { decodeKeyframe } from '../keyframes.ts';
import { devicePackets } from './device.ts';
import { openSource } from './open.ts';
import { SourceError } from './source.ts';

const options = (more = {}) => ({ clock: Date.now, signal: new AbortController().signal, ...more });
const PASSWORD = 'p@ss #1%41/"é';

async function take(packets, count) {
  const taken = [];
  for await (const packet of packets) if (taken.push(packet) === count) break;
  return taken;
}

async function expectVideo(packets, count = 3) {
  const taken = await take(packets, count);
  expect(
    await decodeKeyframe(
      taken.find(({ keyframe }) => keyframe),
      [],
    ),
  ).toMatchObject({ width: 512, height: 384 });
  expect(Math.abs(Date.now() - taken.at(-1).atMs)).toBeLessThan(60_000);
}

const expectFault = (source, fault) =>
  expect(take(openSource(source, options()), 1)).rejects.toEqual(new SourceError(fault));

describe('RTSP', async () => {
  const streams = {
    h264: { file: await makeVideo({ times: 10 }) },
    h265: { file: await makeVideo({ encoder: 'h265' }), codec: 'h265' },
    mjpeg: { file: await makeVideo({ encoder: 'mjpeg' }), codec: 'mjpeg' },
    sound: { file: await makeVideo(), sound: true },
    short: { file: await makeVideo({ seconds: 1 }) },
  };
  const camera = await startRtspCamera(streams, { login: { user: 'admin', password: PASSWORD } });
  const url = (name) => camera.url(name, `admin:${encodeURIComponent(PASSWORD)}`);
  afterAll(() => camera.stop());

  test.each(['h264 tcp', 'h264 udp', 'h265 tcp', 'mjpeg tcp', 'sound tcp', 'sound udp'])('%s', async (kind) => {
    const [name, transport] = kind.split(' ');
    await expectVideo(openSource(url(name), options({ transport })));
  });

  test('a password works unencoded too', () =>
    expectVideo(openSource(camera.url('h264', `admin:${PASSWORD}`), options())));

  test('each mistake is told apart', async () => {
    await expectFault(camera.url('h264', 'admin:wrong'), 'denied');
    await expectFault(camera.url('h264'), 'noLogin');
    await expectFault(url('elsewhere'), 'path');
    const gone = await startRtspCamera({});
    await gone.stop();
    await expectFault(gone.url('h264'), 'unreachable');
  });

  test('a stream that ends is a fault', async () => {
    await expect(take(openSource(url('short'), options()), Infinity)).rejects.toBeInstanceOf(SourceError);
  });

  test('a camera that hangs is given up', async () => {
    const packets = openSource(url('h264'), options(), { first: 60_000, later: 1000 });
    await packets.next();
    camera.hang();
    onTestFinished(() => void camera.resume());
    await expect(take(packets, Infinity)).rejects.toEqual(new SourceError('silent'));
  });
});

describe('HTTP', async () => {
  const pictures = (await Array.fromAsync(readVideo(await makeVideo({ encoder: 'mjpeg' })))).map(({ data }) => data);
  const md5 = (...parts) => hash('md5', parts.join(':'));
  const signedIn = {
    basic: (header) => header === `Basic ${Buffer.from(`admin:${PASSWORD}`).toString('base64')}`,
    digest(header, path) {
      const { nc, cnonce, response } = Object.fromEntries(
        [...header.matchAll(/(\w+)="?([^",]*)/g)].map((m) => m.slice(1)),
      );
      return response === md5(md5('admin', 'Lens, Inc', PASSWORD), 'n0', nc, cnonce, 'auth', md5('GET', path));
    },
  };
  const CHALLENGES = { basic: 'Basic realm="x"', digest: 'Digest realm="Lens, Inc", qop="auth,auth-int", nonce="n0"' };
  const server = createServer(({ url, headers }, response) => {
    const [, kind, login] = url.split(/[/?]/);
    if (login && !signedIn[login](headers.authorization ?? '', url)) {
      response.writeHead(401, { 'www-authenticate': CHALLENGES[login] }).end();
    } else if (kind === 'stream') {
      response.writeHead(200, { 'content-type': 'multipart/x-mixed-replace;boundary=other' });
      const parts = pictures.entries();
      const timer = setInterval(() => {
        const [index, picture] = parts.next().value ?? [0, pictures[0]];
        response.write('--frame\r\n\r\n');
        response.write(index === 1 ? picture.subarray(0, 2000) : picture);
      }, 100);
      response.on('close', () => clearInterval(timer));
    } else if (kind === 'snapshot') response.writeHead(200, { 'content-type': 'image/jpeg' }).end(pictures[0]);
    else if (kind === 'moved') response.writeHead(302, { location: '/stream' }).end();
    else if (kind === 'away') response.writeHead(302, { location: `http://localhost:${port}/stream` }).end();
    else response.writeHead(kind === 'page' ? 200 : 404, { 'content-type': 'text/html' }).end('<p>Hello');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const url = (path, password = PASSWORD) => `http://admin:${password}@127.0.0.1:${port}/${path}`;
  afterAll(() => void server.close().closeAllConnections());

  test.each(['stream', 'stream/basic', 'snapshot/digest?channel=1', 'moved'])('%s', (path) =>
    expectVideo(openSource(url(path), options()), 2),
  );

  test('each mistake is told apart, and no other host is asked', async () => {
    await expectFault(url('snapshot/digest', 'wrong'), 'denied');
    await expectFault(url('missing'), 'path');
    await expectFault(url('page'), 'notVideo');
    await expectFault(url('away'), 'refused');
  });
});

test('a file is looped in real time, and its times go on', async () => {
  const packets = await take(openSource(await makeVideo({ seconds: 1 }), options()), 15);
  expect(packets.map(({ atMs }) => Math.round(atMs - packets[0].atMs))).toEqual(packets.map((_, n) => 100 * n));
  expect(packets.at(-1).atMs).toBeLessThanOrEqual(Date.now());
});

test('a device that has only raw pictures is compressed', async () => {
  const packets = await take(devicePackets('videotestsrc is-live=true', {}, options()), 2);
  expect(await decodeKeyframe(packets[1], [])).toMatchObject({ width: 640 });
});

test('a device that is not there is named as such', () => expectFault('/dev/v4l/by-id/no-such-camera', 'noDevice'));

// From the first frame that shows a caller until a webhook has the alert, through `up` and a real RTSP stream.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { alertReceiver } from '../support/alert-receiver.ts';
import { composeScene } from '../support/composed-footage.ts';
import { startRtspCamera } from '../support/rtsp-camera.ts';
import { startStation } from '../support/running-station.ts';
import { scratchFolder } from '../support/scratch.ts';

const CAMERAS = 20;
const [WALK_S, STAY_S] = [1.5, 6];
/** As a camera at the door shows a caller, and as one across the yard does. `feet` is a share of the picture's height. */
const VIEWS = { doorstep: { pixels: 360, feet: 0.95 }, yard: { pixels: 150, feet: 0.8 } };

/** Each camera has one caller, at a time of its own between two keyframes, since a second ring is not announced. */
const arrivalS = (camera) => 8 + (camera % 5) * 7 + camera * 0.1;

async function round(cameras, { pixels, feet }, receiver, authority) {
  const streams = {};
  for (const camera of cameras) {
    const [at, outside] = [arrivalS(camera), -pixels / 7500];
    const path = [
      [at, outside, feet],
      [at + WALK_S, 0.3, feet],
      [at + STAY_S - WALK_S, 0.3, feet],
      [at + STAY_S, 2 * outside, feet],
    ];
    streams[camera] = { file: await composeScene({ seconds: 50, fps: 15, personPixels: pixels, paths: [path] }) };
  }
  const server = await startRtspCamera(streams);
  const args = cameras.flatMap((n) => ['--camera', `Door ${n}=${server.url(n)}`, '--door', `Door ${n}`]);
  const station = await startStation([...args, '--allow-address', '127.0.0.1'], undefined, {
    env: { NODE_EXTRA_CA_CERTS: authority },
  });
  const received = new Map();
  receiver.answers['/hook'] = ({ body }) => {
    const { camera, kind } = JSON.parse(body);
    if (!received.has(`${kind} ${camera}`)) received.set(`${kind} ${camera}`, Date.now());
  };
  await station.tool(await station.newKey(), 'subscribe_alerts', { url: receiver.url('/hook') });
  for (const n of cameras)
    await station.call('startWatching', { request: `Tell me when someone appears on Door ${n}` });
  await sleep(46_000);
  const { coverage } = await station.call('timeline', { fromMs: 0, toMs: Date.now() });
  const ids = new Map((await station.call('listCameras')).cameras.map(({ id, name }) => [name, id]));
  await Promise.all([station.stop(), server.stop()]);
  return cameras.map((n) => {
    // Coverage begins with the stream's first frame.
    const shownMs = coverage.find(({ camera }) => camera === ids.get(`Door ${n}`)).fromMs + arrivalS(n) * 1000;
    const after = (kind) => ((received.get(`${kind} Door ${n}`) ?? Infinity) - shownMs) / 1000;
    return { door: after('door'), alert: after('alert') };
  });
}

export async function run(report) {
  const receiver = await alertReceiver();
  const authority = join(scratchFolder(), 'receiver.pem');
  writeFileSync(authority, receiver.cert);
  for (const [name, view] of Object.entries(VIEWS)) {
    const results = [];
    for (let first = 0; first < CAMERAS; first += 5) {
      const cameras = Array.from({ length: 5 }, (_, n) => first + n);
      results.push(...(await round(cameras, view, receiver, authority)));
    }
    for (const [kind, what] of Object.entries({
      alert: 'a standing request for whoever appears',
      door: 'the door alert',
    })) {
      const seconds = results.map((result) => result[kind]).sort((a, b) => a - b);
      report.figure(`${name}, ${what}, median`, seconds[CAMERAS / 2], 's');
      report.figure(`${name}, ${what}, slowest`, seconds.at(-1), 's');
      report.target(`${name}, ${what}, 95th percentile`, seconds[Math.ceil(CAMERAS * 0.95) - 1], {
        atMost: 2,
        unit: 's',
      });
    }
  }
  receiver.close();
}

// From real RTSP streams to clips that a real browser plays.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from './support/browser.ts';
import { cameraAt, startLiveVision } from './support/live-vision.ts';
import { startRtspCamera } from './support/rtsp-camera.ts';
import { scratchFolder } from './support/scratch.ts';
import { makeVideo } from './support/video-files.ts';

const LEFT_THIRD = [
  { x: 0, y: 0 },
  { x: 0.34, y: 0 },
  { x: 0.34, y: 1 },
  { x: 0, y: 1 },
];
const { vision, all, untilFirst, logged } = startLiveVision();
const stream = async (encoder, more = {}) => ({ file: await makeVideo({ encoder, times: 20 }), ...more });
const server = await startRtspCamera({
  h264: await stream('bFrames'),
  openGop: await stream('openGop'),
  h265: await stream('h265', { codec: 'h265' }),
  mjpeg: await stream('mjpeg', { codec: 'mjpeg' }),
  g711: await stream('h264', { sound: true }),
  large: { file: await makeVideo({ width: 768, times: 20 }) },
});
const browser = await launchBrowser();

afterAll(() => Promise.all([vision.close(), server.stop(), browser.close()]));

/** Watches a camera until someone has been in view for a moment, and returns the clip as the hub gives it out. */
async function clipOf(camera, meanwhile = async () => {}) {
  vision.watch([camera]);
  const { moment } = await untilFirst('moment', camera.id);
  await expect
    .poll(() => all('coverage', camera.id).at(-1)?.toMs, { timeout: 60_000 })
    .toBeGreaterThan(moment.fromMs + 1500);
  await meanwhile();
  vision.watch([]);
  return await vision.playableClip((await untilFirst('clip', camera.id)).path);
}

async function playInBrowser(mp4) {
  const page = await browser.newPage();
  return await page.evaluate(async (base64) => {
    const video = Object.assign(document.createElement('video'), {
      src: `data:video/mp4;base64,${base64}`,
      muted: true,
    });
    video.playbackRate = 8;
    await new Promise((resolve, reject) => {
      Object.assign(video, { onended: resolve, onerror: () => reject(new Error(video.error.message)) });
      video.play().catch(reject);
    });
    return { width: video.videoWidth, seconds: video.duration };
  }, Buffer.from(mp4).toString('base64'));
}

test.each(['h264', 'openGop', 'h265', 'mjpeg', 'g711'])('a clip from %s plays in Chromium', async (name) => {
  const { width, seconds } = await playInBrowser(await clipOf(cameraAt(name, server.url(name))));
  expect(width).toBe(512);
  expect(seconds).toBeGreaterThan(1);
  expect(seconds).toBeLessThanOrEqual(20);
  expect(logged).toEqual([]);
});

/** The brightest pixel of a third of the picture, over all frames. */
async function brightest(bytes, third) {
  const filter = `crop=iw/3-8:ih:${third}*iw/3:0,format=gray`;
  const path = join(scratchFolder(), 'shown');
  writeFileSync(path, bytes);
  const { stdout } = await execa('ffmpeg', ['-i', path, '-vf', filter, '-f', 'rawvideo', '-'], { encoding: 'buffer' });
  expect(stdout.length).toBeGreaterThan(0);
  return stdout.reduce((most, value) => Math.max(most, value), 0);
}

test('a mask is blank in pictures, live frames and clips, also in those of the main stream', async () => {
  const camera = cameraAt('masked', server.url('large'), { subSource: server.url('h264'), masks: [LEFT_THIRD] });
  const shown = [];
  const clip = await clipOf(camera, async () => {
    for (const job of ['liveFrame', 'snapshot'])
      shown.push((await vision.run(job, { camera: 'masked', afterMs: 0, width: 400 })).jpeg);
  });
  await untilFirst('picture', 'masked');
  for (const bytes of [
    clip,
    ...shown,
    ...all('picture', 'masked')
      .slice(0, 2)
      .map(({ jpeg }) => jpeg),
  ]) {
    expect(await brightest(bytes, 0)).toBeLessThan(24);
    expect(await brightest(bytes, 2)).toBeGreaterThan(200);
  }
  const boxes = all('moment', 'masked').flatMap(({ moment }) => moment.box ?? []);
  expect(Math.min(...boxes.map(({ x, width }) => x + width))).toBeGreaterThan(0.34);
});

test('a mask that is drawn while a clip is being recorded covers all of that clip', async () => {
  const camera = cameraAt('later', server.url('h264'));
  const clip = await clipOf(camera, async () => vision.watch([{ ...camera, masks: [LEFT_THIRD] }]));
  expect(await brightest(clip, 0)).toBeLessThan(24);
});

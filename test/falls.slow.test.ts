import { expect, onTestFinished, test } from 'vitest';
import { cameraAt, startLiveVision } from './support/live-vision.ts';
import { startRtspCamera } from './support/rtsp-camera.ts';
import { toppling } from './support/toppling.ts';

test('over RTSP, a fall after standing still is reported within ten seconds of rest, and so is getting up', async () => {
  const [restSeconds, riseSeconds] = [2 + 16, 2 + 30];
  const file = await toppling(45, (seconds) => Math.min(seconds - 15, 1 - (seconds - 30) / 3));
  const [{ vision, all, untilFirst }, server] = [startLiveVision(), await startRtspCamera({ lawn: { file } })];
  onTestFinished(async () => void (await Promise.all([vision.close(), server.stop()])));
  vision.watch([cameraAt('Lawn', server.url('lawn'))]);

  const fall = await untilFirst('fall', 'Lawn');
  const startMs = all('coverage', 'Lawn')[0].fromMs;
  const delaySeconds = (Date.now() - startMs) / 1000 - restSeconds;
  console.log(`The fall was reported ${delaySeconds.toFixed(1)} s after they came to rest.`);
  expect(delaySeconds).toBeGreaterThan(0);
  expect(delaySeconds).toBeLessThan(10);

  const gotUp = await untilFirst('got_up', 'Lawn');
  expect(gotUp.moment).toBe(fall.moment);
  expect((gotUp.atMs - startMs) / 1000).toBeGreaterThan(riseSeconds);
  expect(all('fall', 'Lawn')).toHaveLength(1);
}, 300_000);

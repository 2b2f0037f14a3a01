// What a station with four idle cameras sends to its memory card.
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKPOINT_EVERY_MS } from '../../firmware/history/recorder.ts';
import { composeScene } from '../support/composed-footage.ts';
import { startRtspCamera } from '../support/rtsp-camera.ts';
import { repeated } from '../support/video-files.ts';
import { family, writtenBytes } from './video/processes.ts';
import { SIDES } from './video/sides.ts';

/** Past the first checkpoint, and the first copies of the databases. */
const WARM_MS = CHECKPOINT_EVERY_MS + 15_000;
const MEASURED_MS = 2 * CHECKPOINT_EVERY_MS;

export async function run(report) {
  const server = await startRtspCamera({ square: { file: await repeated(await composeScene({ seconds: 20 }), 12) } });
  const station = await SIDES.station(Array(4).fill(server.url('square')));
  try {
    await sleep(WARM_MS);
    const before = writtenBytes(family(station.pid));
    await sleep(MEASURED_MS);
    const bytes = writtenBytes(family(station.pid)) - before;
    report.target('written', (bytes / 1e6) * (86_400_000 / MEASURED_MS), { atMost: 50, unit: 'MB a day' });
  } finally {
    await station.stop();
    await server.stop();
  }
}

// The real vision process, without the rest of the hub.
import pino from 'pino';
import { expect, vi } from 'vitest';
import { CameraSetup } from '../../firmware/protocol/camera-setup.ts';
import { startVision } from '../../firmware/vision/process/start.ts';
import { scratchFolder } from './scratch.ts';

export function cameraAt(id: string, source: string, setup = {}) {
  return { id, name: id, room: '', outdoor: false, door: false, ...CameraSetup.parse({ source, ...setup }) };
}

export function startLiveVision() {
  const [observations, logged] = [[], []];
  const log = pino({}, { write: (line) => logged.push(line) });
  const vision = startVision({ incomingFolder: scratchFolder(), log, observe: (seen) => observations.push(seen) });
  const cameraOf = ({ camera, moment }) =>
    camera ?? moment.camera ?? observations.find((seen) => seen.moment?.id === moment).moment.camera;
  /** What has been observed of one kind on one camera. */
  const all = (type: string, camera: string) =>
    observations.filter((seen) => seen.type === type && cameraOf(seen) === camera);
  const until = (check: () => unknown) => vi.waitFor(check, { timeout: 90_000, interval: 100 });
  return {
    vision,
    observations,
    logged,
    all,
    until,
    untilHealth: (camera: string, state: string) =>
      until(() => expect(all('health', camera).at(-1)?.health.state).toBe(state)),
    async untilFirst(type: string, camera: string) {
      await until(() => expect(all(type, camera).length).toBeGreaterThan(0));
      return all(type, camera)[0];
    },
  };
}

// The hub's side of video and vision. It loads neither GStreamer nor the models.
import { readFile, stat } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import type { Handlers } from '../../access/caller.ts';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import type { Pushed } from '../../protocol/observations.ts';
import type { mediaRequests } from '../../protocol/requests-media.ts';
import { Supervisor, type VisionOptions } from './supervisor.ts';

/** What one camera may have on its way to the vision process. Past it, its pictures are dropped. */
const MOST_UNDER_WAY = { bytes: 32 * 2 ** 20, messages: 300 };

export interface Vision extends Pick<Supervisor, 'run' | 'keep' | 'watch' | 'restart' | 'close' | 'pid'> {
  push(camera: string, pushed: Pushed): void;
  /** Rejects with one line that names the cause if no video comes from the camera. */
  probe(camera: WatchedCamera): Promise<void>;
  /** A stored clip in a form that every browser plays. */
  playableClip(path: string): Promise<Uint8Array>;
  handlers: Handlers<typeof mediaRequests>;
}

export function startVision(options: VisionOptions): Vision {
  const supervisor = new Supervisor(options);
  return {
    get pid() {
      return supervisor.pid;
    },
    run: (name, input) => supervisor.run(name, input),
    keep: (name, input) => supervisor.keep(name, input),
    watch: (cameras) => supervisor.watch(cameras),
    restart: () => supervisor.restart(),
    close: () => supervisor.close(),
    push: pusher(supervisor),
    probe: (camera) => supervisor.run('probe', camera),
    playableClip: clipReader(supervisor),
    handlers: {
      getLiveFrame: ({ camera, ...wanted }, { history }) =>
        supervisor.run('liveFrame', { ...wanted, camera: history.camera(camera).id }),
      getSnapshot: ({ camera, width }, { history }) =>
        supervisor.run('snapshot', { width, camera: history.camera(camera).id }),
    },
  };
}

function pusher(supervisor: Supervisor): Vision['push'] {
  const lanes = new Map<string, { bytes: number; messages: number; broken: boolean }>();
  return (camera, pushed) => {
    const lane = lanes.get(camera) ?? { bytes: 0, messages: 0, broken: false };
    lanes.set(camera, lane);
    const bytes = pushed.type === 'still' ? pushed.image.length : pushed.type === 'h264' ? pushed.data.length : 0;
    const full = lane.bytes + bytes > MOST_UNDER_WAY.bytes || lane.messages >= MOST_UNDER_WAY.messages;
    // Video that has lost a packet is useless up to the next keyframe.
    if (pushed.type === 'h264') lane.broken = full || (lane.broken && !pushed.keyframe);
    if (full || (pushed.type === 'h264' && lane.broken) || supervisor.pid === undefined) return;
    lane.bytes += bytes;
    lane.messages++;
    const arrived = (): void => {
      lane.bytes -= bytes;
      lane.messages--;
    };
    supervisor.run('push', { camera, pushed, atMs: supervisor.clock() }).then(arrived, arrived);
  };
}

/** A player asks for a clip in many ranges, so it is kept for a while. */
function clipReader(supervisor: Supervisor): Vision['playableClip'] {
  const recent = new LRUCache<string, Uint8Array, string>({
    maxSize: 24 * 2 ** 20,
    sizeCalculation: (mp4) => mp4.length || 1,
    ttl: 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: path }) {
      const mp4 = await readFile(path);
      // Clips are stored as H.264 or H.265, and this box describes the second.
      return mp4.includes('hvcC') ? await supervisor.run('transcode', path) : mp4;
    },
  });
  return async (path) => await recent.forceFetch(`${(await stat(path)).mtimeMs} ${path}`, { context: path });
}

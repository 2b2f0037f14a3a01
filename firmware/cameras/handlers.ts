import type { Handlers } from '../access/caller.ts';
import type { Recorder } from '../history/recorder.ts';
import type { History } from '../history/store.ts';
import type { CameraSetup, WatchedCamera } from '../protocol/camera-setup.ts';
import { formatTime } from '../protocol/fields.ts';
import type { Camera } from '../protocol/history.ts';
import type { CameraDetails, cameraRequests } from '../protocol/requests-cameras.ts';
import type { Cameras } from './registry.ts';
import { withoutPassword } from './source-address.ts';

interface Parts {
  cameras: Cameras;
  history: History;
  recorder: Recorder;
  /** Rejects with the cause if no video comes from the camera. */
  probe(camera: WatchedCamera): Promise<unknown>;
}

function plain({ id, name, room, outdoor, door }: Camera): Camera {
  return { id, name, room, outdoor, door };
}

function shown(setup: CameraSetup): CameraSetup {
  return {
    ...setup,
    source: withoutPassword(setup.source),
    subSource: setup.subSource && withoutPassword(setup.subSource),
  };
}

export function cameraHandlers({ cameras, history, recorder, probe }: Parts): Handlers<typeof cameraRequests> {
  function details(camera: Camera): CameraDetails {
    const setup = cameras.setup(camera.id);
    return { ...plain(camera), setup: setup && shown(setup), health: cameras.health(camera.id) };
  }

  return {
    listCameras(_, { history: view }) {
      recorder.flush();
      const present = view.cameras.filter(({ removedMs }) => removedMs === undefined);
      const taught = new Map(view.taught().map(({ name, label }) => [name, { name, label }]));
      return {
        station: view.station,
        cameras: present.map((camera) => {
          const lastMs = view.lastWatchedMs(camera.id);
          return {
            ...plain(camera),
            watching: lastMs === view.asOfMs,
            last_watched: lastMs === undefined ? undefined : formatTime(lastMs),
          };
        }),
        taught: [...taught.values()],
      };
    },
    describeCameras: (_, { history: view }) => ({ cameras: view.cameras.map(details) }),
    async addCamera({ check, ...wanted }) {
      const planned = cameras.planAdding(wanted);
      if (check && !planned.sleeps) await probe(planned);
      return details(cameras.add(wanted));
    },
    async changeCamera({ camera: reference, check, ...changes }) {
      const planned = cameras.planChanging(reference, changes);
      const before = cameras.setup(planned.id);
      const moved = planned.source !== before?.source || planned.subSource !== before?.subSource;
      if (check && moved && !planned.sleeps) await probe(planned);
      const camera = cameras.change(reference, changes);
      const oldMasks = (before?.masks ?? []).map((mask) => JSON.stringify(mask));
      const masksMore = camera.masks.some((mask) => !oldMasks.includes(JSON.stringify(mask)));
      return { ...details(camera), unmaskedFiles: masksMore ? history.files.count(camera.id) : 0 };
    },
    removeCamera: ({ camera }) => ({ id: cameras.remove(camera).id }),
    changeStation(changes) {
      history.changeStation(changes);
      return history.station;
    },
  };
}

import { Cameras, newCamera } from '../../firmware/cameras/registry.ts';
import { cameraRecord, stationRecord } from '../../firmware/history/records.ts';
import { History } from '../../firmware/history/store.ts';
import { CameraSetup, type WatchedCamera } from '../../firmware/protocol/camera-setup.ts';
import { parseInput } from '../../firmware/protocol/errors.ts';
import { Name } from '../../firmware/protocol/fields.ts';
import { Settings } from '../../firmware/system/settings.ts';
import type { EngineName } from '../../firmware/vision/models/inference.ts';
import { measureVideo, type ReplayRecord, replay } from '../../firmware/vision/replay.ts';
import { storedLessons } from '../../firmware/vision/teaching/lesson.ts';
import { startWatching } from '../../firmware/vision/watching.ts';
import { type CommonOptions, print } from './options.ts';
import { startProgress } from './progress.ts';
import { parseTimeOption } from './time-option.ts';

export interface ReplayOptions extends CommonOptions {
  camera: string;
  door?: boolean;
  doorLine?: CameraSetup['doorLine'];
  flipDoor?: boolean;
  at?: string;
  hold?: number;
  engine?: EngineName;
}

export async function replayFiles(files: string[], options: ReplayOptions): Promise<void> {
  const name = parseInput(Name, options.camera, 'Give --camera another name');
  const holdMs = 1000 * (options.hold ?? 0);
  const progress = startProgress();
  // Every file is checked before anything is stored.
  const videos: { path: string; lengthMs: number }[] = [];
  for (const path of files) {
    progress.show(`Checking ${path}`);
    videos.push({ path, lengthMs: Math.ceil((await measureVideo(path)) + holdMs) + 1 });
  }
  const totalMs = videos.reduce((sum, { lengthMs }) => sum + lengthMs, 0);

  const watching = startWatching(options);
  const history = new History(options.data);
  try {
    const { station } = history;
    const firstMs =
      options.at === undefined ? Date.now() - totalMs : parseTimeOption('--at', options.at, station.timezone);
    const camera = cameraFor(name, history, options);
    watching.learn(storedLessons(options.data).get().lessons);
    let doneMs = 0;
    for (const { path, lengthMs } of videos) {
      if (options.json && doneMs === 0) {
        for (const record of [stationRecord(station), cameraRecord(camera)])
          print(options, { ...record, file: path }, '');
      }
      const onRecord = (record: ReplayRecord): void => {
        progress.end();
        print(options, { ...record, file: path }, `${path}  ${inWords(record)}`);
      };
      const onProgress = (ms: number): void =>
        progress.show(`${Math.floor((100 * (doneMs + ms)) / totalMs)}%  ${path}`);
      await replay({ path, startMs: firstMs + doneMs, holdMs }, { history, watching, camera, onRecord, onProgress });
      doneMs += lengthMs;
    }
  } finally {
    progress.end();
    history.close();
    await watching.close();
  }
}

/** A camera that is being watched brings its masks, zones and door, and the options change them for this run only. */
function cameraFor(name: string, history: History, options: ReplayOptions): WatchedCamera {
  const known = history.view('all', Date.now()).findCamera(name);
  const camera = known ?? newCamera(name);
  const cameras = new Cameras({ history, settings: new Settings(options.data), clock: Date.now });
  const setup = cameras.setup(camera.id);
  const door = Boolean(camera.door || options.door || options.doorLine || options.flipDoor);
  if (!known || (door !== known.door && !setup)) history.saveCamera({ ...camera, door }, known?.removedMs);
  const { doorLine = setup?.doorLine, flipDoor = setup?.flipDoor } = options;
  return { ...camera, door, ...CameraSetup.parse({ source: 'replay', ...setup, doorLine, flipDoor }) };
}

function inWords(record: ReplayRecord): string {
  const clock = (seconds = 0): string => `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, '0')}`;
  if (record.type === 'alert') return `${clock(record.at_s)}  ${record.headline}`;
  const what = record.type === 'coverage' ? ['watched'] : [record.label, record.name, record.direction];
  return `${clock(record.from_s)} to ${clock(record.to_s)}  ${what.filter(Boolean).join(', ')}`;
}

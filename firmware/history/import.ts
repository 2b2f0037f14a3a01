import { setImmediate } from 'node:timers/promises';
import { WatchfulError } from '../protocol/errors.ts';
import { sameName } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { ALL_TIME } from './deletion.ts';
import { type HistoryFile, lineError, type Numbered } from './import-file.ts';
import type { RecordType } from './records.ts';
import type { AlertRow, MomentRow, StoredCamera } from './rows.ts';
import { DEFAULT_STATION_NAME, type History } from './store.ts';

const OTHER_FOLDER = 'If this is another station’s history, import it into a data folder of its own.';

/** How the file's cameras fit those of the station. */
export interface ImportPlan {
  /** From each id in the file to the id on the station. */
  cameraIds: Map<string, string>;
  newCameras: StoredCamera[];
}

/** Checks, without writing, that the whole file fits the history, if there is one yet. */
export function planImport(file: HistoryFile, history?: History): ImportPlan {
  const plan = planCameras(file, history);
  if (!history) return plan;
  for (const { line, id, camera, from, to } of file.each('moment')) {
    const stored = history.db.get<MomentRow>('SELECT camera, from_ms, to_ms FROM moments WHERE id = ?', id);
    if (stored && !(stored.camera === plan.cameraIds.get(camera) && stored.from_ms <= to && stored.to_ms >= from)) {
      throw lineError(line, `has the id "${id}" of a different stored moment. ${OTHER_FOLDER}`);
    }
  }
  for (const { line, id, kind, at } of file.each('alert')) {
    const stored = history.db.get<AlertRow>('SELECT kind, at_ms FROM alerts WHERE id = ?', id);
    if (stored && (stored.kind !== kind || stored.at_ms !== at)) {
      throw lineError(line, `has the id "${id}" of a different stored alert. ${OTHER_FOLDER}`);
    }
  }
  return plan;
}

function planCameras(file: HistoryFile, history?: History): ImportPlan {
  const known = history?.view('all', ALL_TIME.toMs).cameras ?? [];
  const [station] = file.each('station');
  const sameStation = station?.id !== undefined && station.id === history?.station.id;
  const plan: ImportPlan = { cameraIds: new Map(known.map(({ id }) => [id, id])), newCameras: [] };

  for (const { line, id, name, room = '', outdoor = false, door = false, removed } of file.each('camera')) {
    const byId = known.find((camera) => camera.id === id);
    if (byId && !sameStation && !sameName(byId.name, name)) {
      throw lineError(line, `calls camera "${id}" ${name}, but here it is ${byId.name}. ${OTHER_FOLDER}`);
    }
    if (plan.newCameras.some((camera) => sameName(camera.name, name))) {
      throw lineError(line, `is a second camera named ${name}. Give each its own name.`);
    }
    // A new hub has given the same camera a new id.
    const existing = byId ?? known.find((camera) => sameName(camera.name, name));
    plan.cameraIds.set(id, existing?.id ?? id);
    if (!existing) plan.newCameras.push({ id, name, room, outdoor, door, removedMs: removed });
    if ([...known, ...plan.newCameras].filter((camera) => camera.removedMs === undefined).length > LIMITS.cameras) {
      throw new WatchfulError(
        'limit',
        `Line ${line} passes the limit of ${LIMITS.cameras} cameras. Nothing was imported.`,
      );
    }
  }
  for (const [id, line] of file.cameraUses) {
    if (!plan.cameraIds.has(id)) throw lineError(line, `refers to camera "${id}", but no camera line has that id.`);
  }
  return plan;
}

/** Adds what is new, in short transactions, so that a running hub is never kept waiting. Returns what was added. */
export async function applyImport(
  file: HistoryFile,
  { cameraIds, newCameras }: ImportPlan,
  history: History,
  onProgress: (records: number) => void,
): Promise<{ cameras: number; moments: number; alerts: number }> {
  const added = { cameras: newCameras.length, moments: 0, alerts: 0 };
  const idOf = (camera: string): string => cameraIds.get(camera) ?? camera;
  let done = 0;
  async function write<Type extends RecordType>(type: Type, save: (record: Numbered<Type>) => void): Promise<void> {
    for (const batch of file.batches(type)) {
      history.db.transaction(() => batch.forEach(save));
      done += batch.length;
      onProgress(done);
      await setImmediate();
    }
  }

  const [station] = file.each('station');
  if (station && history.station.name === DEFAULT_STATION_NAME) history.changeStation(station);
  for (const camera of newCameras) history.saveCamera(camera, camera.removedMs);

  await write('moment', ({ id, camera, label, name, from, to, direction, lost, box, description }) => {
    const stored = history.db.get<MomentRow>('SELECT to_ms, state FROM moments WHERE id = ?', id);
    // An earlier export may have caught this moment before its end.
    if (stored && !(stored.state === 'lost' && (stored.to_ms < to || !lost))) return;
    const state = lost ? 'lost' : 'ended';
    history.saveMoment({
      id,
      camera: idOf(camera),
      label,
      name,
      fromMs: from,
      toMs: to,
      direction,
      state,
      box,
      description,
    });
    if (!stored) added.moments++;
  });
  await write('alert', ({ camera, at, acknowledged, resolved, ...alert }) => {
    const times = { atMs: at, acknowledgedMs: acknowledged, resolvedMs: resolved };
    if (history.addAlert({ ...alert, ...times, camera: camera && idOf(camera) })) added.alerts++;
  });
  await write('taught', ({ name, label, cameras, since }) => {
    const seen = history.db.get<{ label: string }>('SELECT label FROM series WHERE name = ?', name);
    history.saveTaught({ name, label: label ?? seen?.label ?? 'thing', cameras: cameras.map(idOf), sinceMs: since });
  });
  // Coverage comes last: an import that is interrupted must not leave watched time without its moments.
  await write('coverage', ({ camera, from, to }) => {
    if (from < to) history.addCoverage(idOf(camera), { fromMs: from, toMs: to });
  });
  return added;
}

import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { History } from '../history/store.ts';
import type { HistoryView } from '../history/view.ts';
import { type CameraHealth, CameraSetup, type WatchedCamera } from '../protocol/camera-setup.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { Camera } from '../protocol/history.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { CameraChanges, NewCamera } from '../protocol/requests-cameras.ts';
import type { Clock } from '../system/clock.ts';
import type { Settings, SettingsSection } from '../system/settings.ts';
import { restorePassword, tidySource } from './source-address.ts';

const OUTDOOR_WORDS =
  /\b(porch|drive(way)?|garden|(back|front|court)?yard|patio|balcony|terrace|deck|street|gate|outside)\b/i;

/** A camera with nothing but a name: the name serves as its room, and hints whether it is outdoors. */
export function newCamera(name: string): Camera {
  // Ids are random, so that none hints at a camera that a connection may not see.
  const id = `c${randomBytes(4).toString('hex')}`;
  return { id, name, room: name.toLowerCase(), outdoor: OUTDOOR_WORDS.test(name), door: false };
}

/** Which cameras exist. Their names are part of the history; how to reach them, which is secret, is in the settings. */
export class Cameras extends EventEmitter<{ change: [] }> {
  readonly #history: History;
  readonly #setups: SettingsSection<Record<string, CameraSetup>>;
  readonly #clock: Clock;
  readonly #health = new Map<string, CameraHealth>();

  constructor({ history, settings, clock }: { history: History; settings: Settings; clock: Clock }) {
    super();
    this.#history = history;
    this.#setups = settings.section('cameras', z.record(z.string(), CameraSetup));
    this.#clock = clock;
  }

  get #view(): HistoryView {
    return this.#history.view('all', this.#clock());
  }

  watched(): WatchedCamera[] {
    return this.#view.cameras.flatMap(({ removedMs, ...camera }) => {
      const setup = this.setup(camera.id);
      return setup && removedMs === undefined ? [{ ...camera, ...setup }] : [];
    });
  }

  setup(id: string): CameraSetup | undefined {
    const setups = this.#setups.get();
    return Object.hasOwn(setups, id) ? setups[id] : undefined;
  }

  health(id: string): CameraHealth | undefined {
    return this.setup(id) && (this.#health.get(id) ?? { state: 'starting', sinceMs: this.#clock() });
  }

  noteHealth(id: string, health: CameraHealth): void {
    this.#health.set(id, health);
  }

  /** What `add` would store. A camera that has only a past under this name is taken up again. */
  planAdding(wanted: NewCamera): WatchedCamera {
    const past = this.#view.findCamera(wanted.name);
    if (past && this.setup(past.id)) throw nameTaken(past);
    if (this.watched().length >= LIMITS.cameras) {
      throw new WatchfulError('limit', `A station can watch ${LIMITS.cameras} cameras. Remove one first.`);
    }
    return merged(past ?? newCamera(wanted.name), undefined, wanted);
  }

  /** What `change` would store. */
  planChanging(reference: string, changes: CameraChanges): WatchedCamera {
    const camera = this.#view.camera(reference);
    const setup = this.setup(camera.id);
    if (!setup && changes.source === undefined) {
      throw new WatchfulError('invalid', `${camera.name} is not being watched. Give it a source to watch it again.`);
    }
    const namesake = changes.name === undefined ? undefined : this.#view.findCamera(changes.name);
    if (namesake && namesake.id !== camera.id) throw nameTaken(namesake);
    return merged(camera, setup, changes);
  }

  add(wanted: NewCamera): WatchedCamera {
    return this.#save(this.planAdding(wanted));
  }

  change(reference: string, changes: CameraChanges): WatchedCamera {
    return this.#save(this.planChanging(reference, changes));
  }

  #save(camera: WatchedCamera): WatchedCamera {
    this.#history.saveCamera(camera);
    this.#setups.set({ ...this.#setups.get(), [camera.id]: CameraSetup.parse(camera) });
    this.emit('change');
    return camera;
  }

  /** Stops watching a camera, and keeps its past. */
  remove(reference: string): Camera {
    const camera = this.#view.camera(reference);
    const { [camera.id]: _, ...others } = this.#setups.get();
    this.#setups.set(others);
    this.#history.saveCamera(camera, camera.removedMs ?? this.#clock());
    this.#health.delete(camera.id);
    this.emit('change');
    return camera;
  }
}

function nameTaken({ name }: Camera): WatchfulError {
  return new WatchfulError('invalid', `There is already a camera named ${name}. Choose another name.`);
}

function merged(camera: Camera, setup: CameraSetup | undefined, changes: CameraChanges): WatchedCamera {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const all = {
    ...camera,
    ...setup,
    ...Object.fromEntries(given.map(([field, value]) => [field, value ?? undefined])),
  };
  const next = CameraSetup.parse(all);
  next.source = tidySource(restorePassword(next.source, setup?.source));
  next.subSource &&= tidySource(restorePassword(next.subSource, setup?.subSource));
  return { id: camera.id, name: all.name, room: all.room, outdoor: all.outdoor, door: all.door, ...next };
}

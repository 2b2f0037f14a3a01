import { EventEmitter } from 'node:events';
import { WatchfulError } from '../protocol/errors.ts';
import { Name, sameName } from '../protocol/fields.ts';
import { CONNECTION_MS, isPaused, type Pause, SESSION_MS } from '../protocol/grant.ts';
import type { Level } from '../protocol/levels.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { DeviceKind } from '../protocol/requests-access.ts';
import type { Clock } from '../system/clock.ts';
import type { Database } from '../system/database.ts';
import type { Tombstones } from './tombstones.ts';

/** Past this, the oldest session makes way for a new one. */
const MOST_SESSIONS = 50;

export interface DeviceRow {
  id: string;
  kind: DeviceKind;
  name: string;
  level: Level;
  cameras: string[] | 'all';
  createdMs: number;
  expiresMs: number;
  /** An agent key's hash, or a browser's public key. */
  credential?: string;
  /** The id of the passkey that approved it, or `BY_PASSWORD`. */
  approvedBy?: string;
}

export function isConnection({ level }: { level: Level }): boolean {
  return level !== 'owner';
}

export function labelOf(device: DeviceRow): string {
  return isConnection(device) ? `Agent · ${device.name}` : device.name;
}

/** Everything that holds a station key, and whether the connections are paused. */
export class Devices extends EventEmitter<{ change: [] }> {
  readonly #db: Database;
  readonly #tombstones: Tombstones;
  readonly #clock: Clock;
  /** Each request is checked twice, so the rows are held in memory. */
  #rows = new Map<string, DeviceRow>();
  #pause: Pause = { pausedMs: 0, resumedMs: 0 };

  constructor(db: Database, tombstones: Tombstones, clock: Clock) {
    super();
    this.#db = db;
    this.#tombstones = tombstones;
    this.#clock = clock;
    this.#reload();
  }

  #reload(): void {
    const rows = this.#db.all<Omit<DeviceRow, 'cameras'> & { cameras: string }>(
      `SELECT id, kind, name, level, cameras, created_ms AS createdMs, expires_ms AS expiresMs, credential,
       approved_by AS approvedBy FROM devices ORDER BY rowid`,
    );
    this.#rows = new Map(rows.map((row) => [row.id, { ...row, cameras: JSON.parse(row.cameras) }]));
    this.#pause = this.#db.get<Pause>('SELECT paused_ms AS pausedMs, resumed_ms AS resumedMs FROM station') as Pause;
    this.emit('change');
  }

  /** Also finds one that has expired. */
  get(id: string): DeviceRow | undefined {
    return this.#rows.get(id);
  }

  live(): DeviceRow[] {
    const nowMs = this.#clock();
    return [...this.#rows.values()].filter(({ expiresMs }) => expiresMs > nowMs);
  }

  /** Finds a live device by its id or its name. */
  find(reference: string): DeviceRow {
    const name = Name.safeParse(reference).data ?? reference;
    const live = this.live();
    const named = live.filter((device) => sameName(device.name, name) || sameName(labelOf(device), name));
    const device = live.find(({ id }) => id === reference) ?? (named.length === 1 ? named[0] : undefined);
    if (device) return device;
    if (named.length === 0) {
      throw new WatchfulError('not_found', `Nothing called "${name}" has access. It may have ended already.`);
    }
    const ids = named.map(({ id }) => id).join(', ');
    throw new WatchfulError('invalid', `More than one is called "${name}". Give its id instead: ${ids}.`);
  }

  add(fields: Omit<DeviceRow, 'createdMs' | 'expiresMs'>): DeviceRow {
    const { id, kind, name, level, cameras, credential, approvedBy } = fields;
    if (this.#rows.has(id) || this.#tombstones.has(id)) {
      throw new WatchfulError('invalid', 'This connection was granted before. Connect again from the start.');
    }
    this.#makeRoomFor(fields);
    const createdMs = Math.round(this.#clock());
    const expiresMs = createdMs + (isConnection(fields) ? CONNECTION_MS : SESSION_MS);
    const values = [id, kind, name, level, JSON.stringify(cameras), createdMs, expiresMs, credential, approvedBy];
    this.#db.run('INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
    this.#reload();
    return { ...fields, createdMs, expiresMs };
  }

  #makeRoomFor(device: { level: Level }): void {
    const alike = this.live().filter((other) => isConnection(other) === isConnection(device));
    if (isConnection(device) && alike.length >= LIMITS.connections) {
      throw new WatchfulError('limit', `A station has at most ${LIMITS.connections} connections. Turn one off first.`);
    }
    if (!isConnection(device) && alike.length >= MOST_SESSIONS) this.turnOff((other) => other === alike[0]);
  }

  change({ id, cameras, expiresMs }: DeviceRow): void {
    const sql = 'UPDATE devices SET cameras = ?, expires_ms = ? WHERE id = ?';
    this.#db.run(sql, JSON.stringify(cameras), Math.round(expiresMs), id);
    this.#reload();
  }

  turnOff(which: (device: DeviceRow) => boolean): void {
    const ended = [...this.#rows.values()].filter(which);
    if (ended.length === 0) return;
    this.#db.transaction(() => {
      for (const device of ended) {
        this.#tombstones.add(device.id, labelOf(device));
        this.#db.run('DELETE FROM devices WHERE id = ?', device.id);
      }
    });
    this.#reload();
  }

  get pause(): Pause {
    return this.#pause;
  }

  get paused(): boolean {
    return isPaused(this.#pause);
  }

  /** Takes in a pause that was made at this time, here or in the cloud. */
  pauseAsOf(pausedMs: number): void {
    if (pausedMs <= this.#pause.pausedMs) return;
    this.#db.run('UPDATE station SET paused_ms = ?', Math.round(pausedMs));
    this.#reload();
  }

  resume(): void {
    this.#db.run('UPDATE station SET resumed_ms = paused_ms');
    this.#reload();
  }
}

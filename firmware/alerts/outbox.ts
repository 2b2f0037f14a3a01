import { EventEmitter } from 'node:events';
import type { Connections, Grant } from '../access/caller.ts';
import { ALL_TIME } from '../history/deletion.ts';
import { type AlertRow, alertFromRow } from '../history/rows.ts';
import type { History } from '../history/store.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { Alert } from '../protocol/history.ts';
import { type AlertDelivery, type AlertNotice, HOUSEHOLD } from '../protocol/requests-alerts.ts';
import type { Clock } from '../system/clock.ts';
import { tryToWrite } from '../system/database.ts';
import { HeldAlerts } from './held.ts';
import { noticeOf } from './notice.ts';
import { FIRST_SEQUENCE, FIRST_TIME_SEQUENCE } from './numbering.ts';

/** An alert that could not leave the hub for this long is no longer news. It stays in the lists. */
const PENDING_FOR_MS = 24 * 3_600_000;

export type Receiver = Pick<Grant, 'id' | 'name' | 'cameras'> & { paused?: boolean };
export const THE_HOUSEHOLD: Receiver = { id: HOUSEHOLD, name: '', cameras: 'all' };

type DeliveryRow = AlertRow & { sequence: number };
const DELIVERIES = 'SELECT sequence, alerts.* FROM deliveries JOIN alerts ON serial = alert WHERE receiver = ?';
const ACKNOWLEDGE = 'UPDATE alerts SET acknowledged_ms = coalesce(acknowledged_ms, ?) WHERE id = ?';

interface Parts {
  history: History;
  connections: Connections;
  clock: Clock;
  appUrl(): string;
}

function mayGet(receiver: Receiver, { camera, connection, kind }: Alert): boolean {
  if (connection !== undefined && connection !== receiver.id) return false;
  if (receiver.cameras === 'all') return true;
  // An owner's standing request that spans cameras could name one that was left out.
  if (camera === undefined) return connection !== undefined || kind !== 'alert';
  return receiver.cameras.includes(camera);
}

/**
 * Every alert is committed here before anyone is told, and stays pending until the cloud has finished with it.
 * `alert` fires for each one that people should hear of, repeats too; `pending` when there is more to send.
 */
export class Outbox extends EventEmitter<{ alert: [Alert]; pending: [] }> {
  readonly #parts: Parts;
  readonly #held = new HeldAlerts();
  /** Deliveries that are done, though the disk refused to note it. */
  readonly #settled = new Set<string>();

  constructor(parts: Parts) {
    super();
    this.#parts = parts;
  }

  #receivers(): Receiver[] {
    return [THE_HOUSEHOLD, ...this.#parts.connections.list()];
  }

  /** Returns false, and does nothing, if an alert with this id was raised before. */
  raise(alert: Alert): boolean {
    if (this.#find(alert.id)) return false;
    if (!tryToWrite(() => this.#write(alert))) this.#hold(alert, this.#receivers());
    this.#announce(alert);
    return true;
  }

  #find(id: string): Alert | undefined {
    const row = this.#parts.history.db.get<AlertRow>('SELECT * FROM alerts WHERE id = ?', id);
    return this.#held.get(id)?.alert ?? (row && alertFromRow(row));
  }

  #write(alert: Alert): boolean {
    const { history } = this.#parts;
    return history.db.durably(() => {
      if (!history.addAlert(alert)) return false;
      for (const receiver of this.#receivers()) this.#number(receiver, receiver.paused ? undefined : alert.id);
      return true;
    });
  }

  #hold(alert: Alert, receivers: Receiver[]): void {
    this.#held.hold(alert, this.#parts.clock(), (sequence) =>
      receivers
        .filter((receiver) => !receiver.paused && mayGet(receiver, alert))
        .map((receiver) => this.#delivery(receiver, alert, sequence)),
    );
  }

  /** Tries again to store what the disk refused. */
  writeHeld(): void {
    const { db } = this.#parts.history;
    for (const { alert, unsent } of this.#held.values()) {
      db.durably(() => {
        // Those that were sent count as queued, so that a fall is repeated, but not as pending.
        const sent = `UPDATE deliveries SET pending = 0 WHERE alert = (SELECT serial FROM alerts WHERE id = ?)
          AND receiver NOT IN (SELECT value FROM json_each(?))`;
        if (this.#write(alert)) db.run(sent, alert.id, JSON.stringify(unsent.map(({ receiver }) => receiver)));
        db.run(ACKNOWLEDGE, alert.acknowledgedMs, alert.id);
      });
      this.#held.delete(alert.id);
      this.emit('pending');
    }
  }

  /** Tells the household of an alert again. It remains one alert in the history. */
  repeat(id: string): void {
    const { db } = this.#parts.history;
    const alert = this.#find(id);
    if (!alert) return;
    const queue = (): void => {
      const { serial } = db.get<AlertRow>('SELECT serial FROM alerts WHERE id = ?', id) as AlertRow;
      const waiting = 'UPDATE deliveries SET queued_ms = ? WHERE receiver = ? AND alert = ? AND pending';
      if (db.run(waiting, this.#parts.clock(), HOUSEHOLD, serial) === 0) this.#queue(HOUSEHOLD, serial, true);
    };
    if (this.#held.has(id) || !tryToWrite(() => db.durably(queue))) this.#hold(alert, [THE_HOUSEHOLD]);
    this.#announce(alert);
  }

  /** Someone is dealing with it, so it is no longer repeated. */
  acknowledge(id: string): void {
    const { history, clock } = this.#parts;
    const alert = this.#find(id);
    if (!alert) throw new WatchfulError('not_found', `There is no alert "${id}". List the alerts to find its id.`);
    const acknowledgedMs = alert.acknowledgedMs ?? Math.round(clock());
    const write = (): number => history.db.durably(() => history.db.run(ACKNOWLEDGE, acknowledgedMs, id));
    if (this.#held.has(id) || !tryToWrite(write)) this.#hold({ ...alert, acknowledgedMs }, []);
  }

  /** The falls that nobody has acknowledged. Imported and replayed ones were never sent, and wait for nobody. */
  waitingFalls(): { id: string; toldMs: number }[] {
    const sql = `SELECT id, max(queued_ms) AS toldMs FROM alerts CROSS JOIN deliveries ON alert = serial AND receiver = ?
      WHERE kind = 'fall' AND acknowledged_ms IS NULL AND queued_ms IS NOT NULL GROUP BY id`;
    const stored = this.#parts.history.db.all<{ id: string; toldMs: number }>(sql, HOUSEHOLD);
    const held = [...this.#held.values()].filter(({ alert }) => alert.kind === 'fall' && !alert.acknowledgedMs);
    return [
      ...stored.filter(({ id }) => !this.#held.has(id)),
      ...held.map(({ alert, toldMs }) => ({ id: alert.id, toldMs })),
    ];
  }

  #announce(alert: Alert): void {
    this.emit('pending');
    if (alert.connection === undefined) this.emit('alert', alert);
  }

  /** Gives the receiver's next numbers to the alerts that it has not met. Only `sendId` is to be sent. */
  #number(receiver: Receiver, sendId?: string): void {
    const { db } = this.#parts.history;
    const met = db.get<{ serial: number }>('SELECT serial FROM receivers WHERE id = ?', receiver.id)?.serial ?? 0;
    const rows = db.all<AlertRow>('SELECT * FROM alerts WHERE serial > ? ORDER BY serial', met);
    if (rows.length === 0) return;
    db.transaction(() => {
      const meet = `INSERT INTO receivers VALUES (?1, ?2, ${FIRST_SEQUENCE}) ON CONFLICT DO UPDATE SET serial = ?2`;
      db.run(meet, receiver.id, rows.at(-1)?.serial);
      for (const row of rows) {
        if (mayGet(receiver, alertFromRow(row))) this.#queue(receiver.id, row.serial, row.id === sendId);
      }
    });
  }

  #queue(receiver: string, serial: number, pending: boolean): void {
    const { history, clock } = this.#parts;
    history.db.run('UPDATE receivers SET sequence = sequence + 1 WHERE id = ?', receiver);
    const insert = 'INSERT INTO deliveries SELECT id, sequence, ?, ?, ? FROM receivers WHERE id = ?';
    history.db.run(insert, serial, pending ? clock() : undefined, pending, receiver);
  }

  /** What is still to be sent, in order for each receiver. Each grant is checked again. */
  pending(): AlertDelivery[] {
    const { history, clock } = this.#parts;
    const sql = `${DELIVERIES} AND pending AND queued_ms > ? ORDER BY sequence`;
    return this.#receivers()
      .filter(({ paused }) => !paused)
      .flatMap((receiver) => [
        ...history.db
          .all<DeliveryRow>(sql, receiver.id, clock() - PENDING_FOR_MS)
          .filter((row) => mayGet(receiver, alertFromRow(row)) && !this.#settled.has(`${row.sequence} ${receiver.id}`))
          .map((row) => this.#delivery(receiver, alertFromRow(row), row.sequence)),
        ...[...this.#held.values()]
          .filter(({ alert }) => mayGet(receiver, alert))
          .flatMap(({ unsent }) => unsent.filter((delivery) => delivery.receiver === receiver.id)),
      ]);
  }

  settle(receiver: string, sequence: number): void {
    this.#held.settle(receiver, sequence);
    if (sequence >= FIRST_TIME_SEQUENCE) return;
    const sql = 'UPDATE deliveries SET pending = 0 WHERE receiver = ? AND sequence = ?';
    this.#settled.add(`${sequence} ${receiver}`);
    this.#parts.history.db.run(sql, receiver, sequence);
    this.#settled.delete(`${sequence} ${receiver}`);
  }

  /** The receiver's alerts after a sequence number, or else its latest, oldest first. */
  list(receiver: Receiver, sequence: number | undefined, limit: number): { alerts: AlertNotice[]; more: boolean } {
    this.#number(receiver);
    const after = sequence ?? 0;
    const order = sequence === undefined ? 'DESC' : 'ASC';
    const rows = this.#parts.history.db.iterate<DeliveryRow>(
      `${DELIVERIES} AND sequence > ? AND at_ms >= ? ORDER BY sequence ${order}`,
      receiver.id,
      ...(after >= FIRST_TIME_SEQUENCE ? [0, after] : [after, ALL_TIME.fromMs]),
    );
    const found = Iterator.from(rows)
      .filter((row) => mayGet(receiver, alertFromRow(row)))
      .take(limit + 1)
      .toArray();
    const page = found.slice(0, limit).sort((a, b) => a.sequence - b.sequence);
    return {
      alerts: page.map((row) => this.#delivery(receiver, alertFromRow(row), row.sequence).notice),
      more: sequence !== undefined && found.length > limit,
    };
  }

  #delivery({ id, name, cameras }: Receiver, alert: Alert, sequence: number): AlertDelivery {
    const { history, clock, appUrl } = this.#parts;
    const notice = noticeOf(alert, history.view(cameras, clock()), { sequence, connection: name, appUrl: appUrl() });
    return { receiver: id, sequence, alert: alert.id, notice };
  }
}

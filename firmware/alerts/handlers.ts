import type { Handlers } from '../access/caller.ts';
import { type AlertRow, alertFromRow } from '../history/rows.ts';
import type { History } from '../history/store.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { alertRequests } from '../protocol/requests-alerts.ts';
import { type Outbox, THE_HOUSEHOLD } from './outbox.ts';

interface Parts {
  history: History;
  outbox: Outbox;
}

const WAITING_FALLS = `SELECT * FROM alerts WHERE kind = 'fall' AND at_ms < ? AND acknowledged_ms IS NULL
  ORDER BY at_ms DESC LIMIT 5`;

/** Reads `<station id>:<sequence>`, or the sequence alone. */
function sequenceIn(id: string, station: string): number {
  const [, from = station, sequence] = /^(?:(\w+):)?(\d{1,15})$/.exec(id.toLowerCase()) ?? [];
  if (sequence !== undefined && from === station) return Number(sequence);
  throw new WatchfulError('invalid', `"after" is not an alert of this station. Pass an id such as ${station}:1.`);
}

export function alertHandlers({ history, outbox }: Parts): Handlers<typeof alertRequests> {
  return {
    listAlerts({ after, limit }, caller) {
      const sequence = after ? sequenceIn(after, history.station.id) : undefined;
      return outbox.list(caller.level === 'owner' ? THE_HOUSEHOLD : caller, sequence, limit);
    },
    recentAlerts({ beforeMs = Number.MAX_SAFE_INTEGER, limit, withWaitingFalls }) {
      const sql = 'SELECT * FROM alerts WHERE at_ms < ? ORDER BY at_ms DESC LIMIT ?';
      const latest = history.db.all<AlertRow>(sql, beforeMs, limit).map(alertFromRow);
      const waiting = withWaitingFalls ? history.db.all<AlertRow>(WAITING_FALLS, beforeMs).map(alertFromRow) : [];
      return { alerts: [...latest, ...waiting.filter((fall) => !latest.some(({ id }) => id === fall.id))] };
    },
    acknowledgeAlert({ id }) {
      outbox.acknowledge(id);
      return {};
    },
  };
}

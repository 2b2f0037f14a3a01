import { severityOf } from '../history/records.ts';
import type { HistoryView } from '../history/view.ts';
import type { Alert } from '../protocol/history.ts';
import { utcMinute } from '../protocol/link-outage.ts';
import { momentPath } from '../protocol/links.ts';
import type { AlertNotice } from '../protocol/requests-alerts.ts';

/** "1:42 AM", in the station's zone. */
export function clockTime(atMs: number, timeZone: string): string {
  return new Date(atMs)
    .toLocaleTimeString('en-US', { timeZone, hour: 'numeric', minute: '2-digit' })
    .replace(/\s/, ' ');
}

interface Context {
  sequence: number;
  connection: string;
  appUrl: string;
}

export function noticeOf(alert: Alert, view: HistoryView, { sequence, connection, appUrl }: Context): AlertNotice {
  const { id, name, timezone } = view.station;
  const camera = view.cameras.find((known) => known.id === alert.camera);
  return {
    type: 'watchful.alert',
    id: `${id}:${sequence}`,
    station: { id, name },
    ts: alert.atMs / 1000,
    time: utcMinute(alert.atMs),
    camera: camera?.name ?? '',
    kind: alert.kind,
    severity: severityOf(alert),
    headline: alert.headline,
    detail: alert.detail ?? `At ${clockTime(alert.atMs, timezone)}.`,
    link: appUrl + (camera ? momentPath(id, camera.id, alert.atMs) : '/app/'),
    clip_available: alert.moment !== undefined && view.moment(alert.moment)?.hasClip === true,
    connection,
  };
}

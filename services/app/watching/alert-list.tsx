import { Bell, BellRing, CircleCheck, DoorOpen, type LucideIcon, Siren, VideoOff, WifiOff } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Alert, AlertKind } from '../../../firmware/protocol/history.ts';
import { livePath, momentPath } from '../../../firmware/protocol/links.ts';
import { List, Row } from '../controls/list.tsx';
import { Empty, type Tone } from '../controls/states.tsx';
import { useOverview } from '../session/overview.ts';
import { dotted } from '../words/counts.ts';
import { pathOf } from '../words/moments.ts';

export const ALERT_LOOKS: Record<AlertKind, [LucideIcon, Tone]> = {
  fall: [Siren, 'fault'],
  door: [DoorOpen, 'good'],
  alert: [BellRing, 'good'],
  camera_quiet: [VideoOff, 'warning'],
  station_offline: [WifiOff, 'warning'],
  recovered: [CircleCheck, 'plain'],
};

export const awaitsAcknowledgement = ({ kind, acknowledgedMs }: Alert): boolean => kind === 'fall' && !acknowledgedMs;

function pathTo(station: string, { kind, camera, moment, atMs }: Alert): string | undefined {
  if (!camera) return undefined;
  if (kind === 'camera_quiet' || kind === 'recovered') return livePath(station, camera);
  return moment ? pathOf(station, { id: moment, camera, fromMs: atMs }) : momentPath(station, camera, atMs);
}

export function AlertList({ alerts }: { alerts: Alert[] }): JSX.Element {
  const { times, station } = useOverview();
  if (alerts.length === 0) {
    return (
      <Empty icon={Bell} title="No alerts yet">
        Falls, callers at the door and cameras that go quiet will show here.
      </Empty>
    );
  }
  return (
    <List>
      {alerts.map((alert) => {
        const [icon, tone] = ALERT_LOOKS[alert.kind];
        const fate = alert.kind === 'fall' && (alert.acknowledgedMs ? 'Acknowledged' : 'Not acknowledged');
        const detail = dotted(times.when(alert.atMs), fate);
        return (
          <Row
            key={alert.id}
            icon={icon}
            tone={tone}
            title={alert.headline}
            detail={detail}
            href={pathTo(station.id, alert)}
          />
        );
      })}
    </List>
  );
}

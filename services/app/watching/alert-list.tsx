import { Bell, BellRing, CircleCheck, DoorOpen, type LucideIcon, Siren, VideoOff, WifiOff } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Alert, AlertKind } from '../../../firmware/protocol/history.ts';
import { livePath, momentPath } from '../../../firmware/protocol/links.ts';
import { Button } from '../controls/action.tsx';
import { List, Row } from '../controls/list.tsx';
import { Section } from '../controls/page.tsx';
import { Empty, type Tone } from '../controls/states.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { dotted } from '../words/counts.ts';
import { pathOf } from '../words/moments.ts';

const MOST_RECENT = 5;
const ALERT_LOOKS: Record<AlertKind, [LucideIcon, Tone]> = {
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

/** `inFull` adds the alert's detail, and lets a fall of any age be acknowledged. */
export function AlertRow({ alert, inFull }: { alert: Alert; inFull?: boolean }): JSX.Element {
  const { call } = useSession();
  const { times, station } = useOverview();
  const { id, kind, headline, atMs, acknowledgedMs } = alert;
  const [icon, tone] = ALERT_LOOKS[kind];
  const fate = kind === 'fall' && (acknowledgedMs ? 'Acknowledged' : 'Not acknowledged');
  const [row, href] = [
    { icon, tone, detail: dotted(times.when(atMs), fate, inFull && alert.detail?.replace(/^At [^.]*\.\s*/, '')) },
    pathTo(station.id, alert),
  ];
  if (!inFull || !awaitsAcknowledgement(alert)) return <Row {...row} title={headline} href={href} />;
  return (
    <Row {...row} title={<a href={href}>{headline}</a>}>
      <Button look="small" about={headline} act={() => call('acknowledgeAlert', { id })}>
        Acknowledge
      </Button>
    </Row>
  );
}

export function AlertList({ alerts }: { alerts: Alert[] }): JSX.Element {
  if (alerts.length === 0) {
    return (
      <Empty icon={Bell} title="No alerts yet">
        Falls, callers at the door and cameras that go quiet will show here.
      </Empty>
    );
  }
  return (
    <List>
      {alerts.map((alert) => (
        <AlertRow key={alert.id} alert={alert} />
      ))}
    </List>
  );
}

export function RecentAlerts(): JSX.Element {
  const { alerts } = useOverview();
  return (
    <Section title="Recent alerts" action={alerts.length > 0 && <a href="/app/alerts">All alerts</a>}>
      <AlertList alerts={alerts.slice(0, MOST_RECENT)} />
    </Section>
  );
}

import { Bot, MonitorSmartphone, Pause, Play, ScrollText } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Account } from '../../../firmware/protocol/grant-account.ts';
import { callAccount } from '../../../firmware/protocol/grant-browser.ts';
import type { Device } from '../../../firmware/protocol/requests-access.ts';
import { Button } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Badge, Empty, Loaded, Notice } from '../controls/states.tsx';
import { useLoading, useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { callOf, useSession } from '../session/session.ts';
import { dotted } from '../words/counts.ts';
import { ConnectAgent } from './connect-agent.tsx';
import { type Connection, ConnectionCard } from './connection-card.tsx';

const EVERY_MS = 10_000;

const isSession = ({ kind }: Device): boolean => kind === 'browser' || kind === 'console';

/** This station's connections, and then those of the account that it does not list. */
function connectionsOf(station: string, devices: Device[], account?: Account): Connection[] {
  const records = account?.connections ?? [];
  const known = devices
    .filter((device) => !isSession(device))
    .map((device) => ({
      ...device,
      device,
      record: records.find(({ stations }) =>
        stations.some((grant) => grant.id === station && grant.device === device.id),
      ),
    }));
  const others = records.filter((record) => !known.some((connection) => connection.record === record));
  return [...known, ...others.map((record) => ({ ...record, record }))];
}

function Devices({ devices }: { devices: Device[] }): JSX.Element {
  const { call } = useSession();
  const { times } = useOverview();
  return (
    <Section title="Your signed-in devices">
      <List>
        {devices.filter(isSession).map(({ id, label, kind, lastUsedMs, current }) => (
          <Row
            key={id}
            icon={MonitorSmartphone}
            tone="plain"
            title={label}
            detail={dotted(
              kind === 'console' ? 'At home' : 'Through the cloud',
              !!lastUsedMs && !current && `used ${times.when(lastUsedMs)}`,
            )}
          >
            {current ? (
              <Badge>This one</Badge>
            ) : (
              <AskFirst
                look="small danger"
                about={label}
                title={`Sign out ${label}?`}
                label="Sign out"
                act={() => call('turnOff', { device: id })}
              />
            )}
          </Row>
        ))}
      </List>
    </Section>
  );
}

export function Agents(): JSX.Element {
  const session = useSession();
  const { call, stationId } = session;
  const here = useRequest('describeAccess', {}, { everyMs: EVERY_MS });
  const cloud = useLoading(session.account && 'account', () => callAccount('describeAccount', {}), {
    everyMs: EVERY_MS,
  });
  const [access, account] = [here.error ? undefined : here.data, cloud.error ? undefined : cloud.data];
  const pausedStations = (account?.stations ?? []).filter((station) => station.paused).map(({ id }) => id);
  if (access?.paused && !pausedStations.includes(stationId)) pausedStations.push(stationId);
  const connections = (access || (here.error && account)) && connectionsOf(stationId, access?.devices ?? [], account);
  const isPaused = ({ record }: Connection): boolean =>
    (record?.stations ?? [{ id: stationId }]).every(({ id }) => pausedStations.includes(id));

  const pause = (
    <Button
      look="small"
      icon={Pause}
      act={() => (account ? callAccount('pauseAll', {}) : call('pauseAll', { paused: true }))}
    >
      Pause all
    </Button>
  );
  const resume = (
    <Button
      look="small"
      icon={Play}
      act={() => Promise.all(pausedStations.map((id) => callOf(session, id)('pauseAll', { paused: false })))}
    >
      Resume
    </Button>
  );
  return (
    <Page title="Connected agents" action={connections?.some((connection) => !isPaused(connection)) && pause}>
      {pausedStations.length > 0 && (
        <Notice tone="warning" action={resume}>
          Agents are paused. Alerts still reach you and your household.
        </Notice>
      )}
      <Loaded from={{ data: connections, error: here.error }}>
        {(all) => (
          <div class="banners">
            {all.map((connection) => (
              <ConnectionCard key={connection.id} connection={connection} paused={isPaused(connection)} />
            ))}
            {all.length === 0 && (
              <Empty icon={Bot} title="No agent is connected">
                An assistant can ask your cameras only once you have let it.
              </Empty>
            )}
          </div>
        )}
      </Loaded>
      {access && (
        <>
          <List>
            <Row
              icon={ScrollText}
              title="Activity"
              detail="Every request, also those that were refused"
              href="/app/activity"
            />
          </List>
          <ConnectAgent />
          <Devices devices={access.devices} />
        </>
      )}
    </Page>
  );
}

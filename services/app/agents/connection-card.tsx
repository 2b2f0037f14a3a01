import { Bot, KeyRound, type LucideIcon, SquareTerminal } from 'lucide-preact';
import type { JSX } from 'preact';
import type { AccountConnection } from '../../../firmware/protocol/grant-account.ts';
import { callAccount } from '../../../firmware/protocol/grant-browser.ts';
import { LEVEL_WORDS } from '../../../firmware/protocol/level-words.ts';
import type { AgentLevel } from '../../../firmware/protocol/levels.ts';
import type { Device } from '../../../firmware/protocol/requests-access.ts';
import { Button } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { CardHead, Facts } from '../controls/list.tsx';
import { Badge } from '../controls/states.tsx';
import { withQuery } from '../frame/query.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { callOf, useSession } from '../session/session.ts';
import { dotted, listed } from '../words/counts.ts';
import { CameraSwitches, chosenCameras } from './camera-switches.tsx';

const KINDS: Record<string, [string, LucideIcon]> = {
  assistant: ['Assistant', Bot],
  agentKey: ['Agent key', KeyRound],
  terminal: ['Terminal sessions', SquareTerminal],
};

/** A connection as the station knows it, as the cloud does, or both. Either can be out of reach. */
export interface Connection extends Pick<Device, 'id' | 'kind' | 'name' | 'level' | 'expiresMs' | 'lastUsedMs'> {
  device?: Device;
  record?: AccountConnection;
}

export function ConnectionCard({ connection, paused }: { connection: Connection; paused: boolean }): JSX.Element {
  const session = useSession();
  const { call, account, stationId } = session;
  const overview = useOverview();
  const { times, station } = overview;
  const { id, kind, name, level, expiresMs, lastUsedMs, device, record } = connection;
  const [sort, icon] = KINDS[kind] ?? ['', Bot];
  const hasCameras = kind !== 'terminal';
  const grants = record?.stations ?? [{ id: stationId, device: id }];
  const granted = device?.cameras === 'all' ? [] : (device?.cameras ?? []);
  const hooks = record?.webhooks.map(({ host, lastSentMs, lastFailure }) => (
    <p key={host}>{dotted(host, lastSentMs ? `last ${times.when(lastSentMs)}` : 'none sent yet', lastFailure)}</p>
  ));
  const facts = {
    Level: hasCameras && LEVEL_WORDS[level as AgentLevel].title,
    Stations: listed(
      grants.map((grant) => account?.stations.find((other) => other.id === grant.id)?.name ?? station.name),
    ),
    Cameras:
      hasCameras && device && (listed(granted.map((camera) => cameraName(overview, camera)).filter(Boolean)) || 'None'),
    'Last used': lastUsedMs ? <a href={withQuery('/app/activity', { who: id })}>{times.when(lastUsedMs)}</a> : 'Never',
    'Alerts go to': hasCameras && hooks && (hooks.length > 0 ? hooks : 'Nowhere'),
    Ends: times.day(expiresMs),
  };
  const turnOff = (): Promise<unknown> =>
    record ? callAccount('turnOff', { connection: record.id }) : call('turnOff', { device: id });
  const renew = (): Promise<unknown> =>
    Promise.all(grants.map((grant) => callOf(session, grant.id)('renew', { device: grant.device })));
  return (
    <article class="card" aria-label={name}>
      <CardHead icon={icon} title={name} detail={sort}>
        {paused ? (
          <Badge tone="warning">Paused</Badge>
        ) : device?.endsSoon ? (
          <Badge tone="warning">Ends soon</Badge>
        ) : (
          <Badge tone="good">On</Badge>
        )}
      </CardHead>
      <Facts facts={facts} />
      <div class="buttons start">
        <AskFirst
          look="small danger"
          about={name}
          title={`Turn off ${name}?`}
          label="Turn off"
          done={`${name} is turned off.`}
          act={turnOff}
        >
          <p>Its next call is refused, and its standing requests end. To come back, it has to connect again.</p>
        </AskFirst>
        <Button look="small" about={name} act={renew} done="It now lasts 90 days from today.">
          Renew
        </Button>
        {device && hasCameras && (
          <AskFirst
            button="Cameras"
            look="small"
            about={name}
            title={`Cameras for ${name}`}
            label="Save"
            done="Saved."
            act={(fields) => call('chooseCameras', { device: id, cameras: chosenCameras(fields) })}
          >
            <CameraSwitches on={granted} />
          </AskFirst>
        )}
      </div>
    </article>
  );
}

import {
  Archive,
  Cloud,
  Download,
  HardDrive,
  House,
  HousePlug,
  KeyRound,
  LogOut,
  MessageSquareText,
  RotateCcw,
  SquareTerminal,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { CardHead, Facts, List, Row } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Troubles } from '../home/attention.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { signOutHere } from '../session/sign-out.ts';
import { duration } from '../words/times.ts';
import { NamingFields } from './naming.tsx';

function Health(): JSX.Element {
  const { call } = useSession();
  const { station, health, cameras, watching, times, reached } = useOverview();
  const count = cameras.filter(({ id }) => watching.includes(id)).length;
  const cloud = health?.link.online
    ? 'Connected'
    : health?.link.publicUrl || health?.link.problem
      ? 'Not connected'
      : 'None';
  const facts = health &&
    reached && {
      Cameras: `Watching ${count} of ${cameras.length}`,
      Cloud: cloud,
      Clock: `${times.clock(times.nowMs)}, ${station.timezone.replaceAll('_', ' ')}`,
      'Running for': duration(health.nowMs - health.startedMs),
      Version: health.version,
    };
  return (
    <div class="card">
      <CardHead
        icon={House}
        tone={reached ? 'good' : 'fault'}
        title={station.name}
        detail={reached ? station.id : 'Out of reach'}
      >
        <AskFirst
          button="Edit"
          look="small"
          title="Name and time zone"
          label="Save"
          done="Saved."
          act={({ name, timezone }) => call('changeStation', { name, timezone })}
        >
          <NamingFields {...station} />
        </AskFirst>
      </CardHead>
      {facts && <Facts facts={facts} />}
    </div>
  );
}

export function Station(): JSX.Element {
  const session = useSession();
  return (
    <Page title="Station">
      <div class="banners">
        <Troubles />
        <Health />
      </div>
      <List>
        <Row
          icon={HardDrive}
          title="Storage"
          detail="Space, and how long things are kept"
          href="/app/station/storage"
        />
        <Row
          icon={Archive}
          title="Backup and restore"
          detail="Set-up, history and pictures in one file"
          href="/app/station/backup"
        />
        <Row icon={Download} title="Updates" detail="New versions, and restarting" href="/app/station/updates" />
        <Row icon={KeyRound} title="Sign-in" detail="Passkeys and the password" href="/app/station/sign-in" />
      </List>
      <List>
        <Row icon={Cloud} title="Cloud" detail="Assistants, alerts, remote access" href="/app/station/cloud" />
        <Row
          icon={HousePlug}
          title="Home Assistant"
          detail="Alerts and occupancy over MQTT"
          href="/app/station/home-assistant"
        />
        <Row
          icon={MessageSquareText}
          title="Language model"
          detail="Optional: describes pictures"
          href="/app/station/language-model"
        />
        <Row
          icon={SquareTerminal}
          title="Terminal sessions"
          detail="Let an assistant tend your machines"
          href="/app/terminal"
        />
      </List>
      <List>
        <Row
          icon={RotateCcw}
          tone="fault"
          title="Reset"
          detail="Erase the history, or everything"
          href="/app/station/reset"
        />
      </List>
      <div class="buttons start">
        <Button icon={LogOut} act={() => signOutHere(session)}>
          Sign out
        </Button>
      </div>
    </Page>
  );
}

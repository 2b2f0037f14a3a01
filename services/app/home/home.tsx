import { BellOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { NoCameras, Tiles } from '../cameras/tiles.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Badge, Empty } from '../controls/states.tsx';
import { useOverview } from '../session/overview.ts';
import { RecentAlerts } from '../watching/alert-list.tsx';
import { NobodyIsTold } from '../watching/receivers.tsx';
import { counted } from '../words/counts.ts';
import { Ask } from './ask.tsx';
import { Attention } from './attention.tsx';
import { Doubts } from './doubts.tsx';
import { StationSwitch } from './station-switch.tsx';

const MOST_TILES = 8;

function Standing(): JSX.Element {
  const { cameras, watching, reached } = useOverview();
  const count = cameras.filter(({ id }) => watching.includes(id)).length;
  if (!reached) return <Badge tone="fault">Out of reach</Badge>;
  if (cameras.length === 0) return <Badge>No cameras</Badge>;
  if (count === cameras.length) return <Badge tone="good">Watching {counted(count, 'camera')}</Badge>;
  return (
    <Badge tone="warning">
      Watching {count} of {counted(cameras.length, 'camera')}
    </Badge>
  );
}

export function Home(): JSX.Element {
  const { station, cameras, health } = useOverview();
  return (
    <Page title={station.name} lead={<Standing />} action={<StationSwitch />} wide>
      {health ? (
        <>
          <Attention />
          <Ask />
          <div class="columns">
            <Section title="Cameras" action={cameras.length > MOST_TILES && <a href="/app/cameras">All cameras</a>}>
              {cameras.length > 0 ? <Tiles cameras={cameras.slice(0, MOST_TILES)} /> : <NoCameras />}
            </Section>
            <div class="stack">
              <Doubts />
              <div class="banners">
                <RecentAlerts />
                <NobodyIsTold />
              </div>
            </div>
          </div>
        </>
      ) : (
        <Empty
          icon={BellOff}
          title="No alerts can reach you from it"
          action={
            <a class="button" href="/app/agents">
              Connected agents
            </a>
          }
        >
          Check the station’s power and network. If it has power it goes on recording, and sends its alerts when it is
          back. You can still turn agents off.
        </Empty>
      )}
    </Page>
  );
}

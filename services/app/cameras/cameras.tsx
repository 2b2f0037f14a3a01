import { Ban, GraduationCap, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../controls/action.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { dotted, listed } from '../words/counts.ts';
import { NoCameras, Tiles } from './tiles.tsx';

function Corrections(): JSX.Element | null {
  const { call } = useSession();
  const overview = useOverview();
  const corrections = useRequest('listCorrections', {}).data?.corrections ?? [];
  if (corrections.length === 0) return null;
  return (
    <Section title="Your corrections" lead="What you have told the station is nothing, or is real.">
      <List>
        {corrections.map(({ id, label, real, camera, atMs }) => {
          const title = real ? `A real ${label}` : `Not a ${label}`;
          return (
            <Row
              key={id}
              icon={Ban}
              tone="plain"
              title={title}
              detail={dotted(cameraName(overview, camera), overview.times.when(atMs))}
            >
              <Button look="small" about={title} act={() => call('undoCorrection', { correction: id })}>
                Undo
              </Button>
            </Row>
          );
        })}
      </List>
    </Section>
  );
}

export function Cameras(): JSX.Element {
  const { cameras, taught } = useOverview();
  const add = cameras.length > 0 && (
    <a class="button small main" href="/app/cameras/add">
      <Plus />
      Add a camera
    </a>
  );
  const known =
    taught.length > 0
      ? `It knows ${listed(taught.map(({ name }) => name))}`
      : 'Your keys, your pet, rain on the balcony';
  return (
    <Page title="Cameras" action={add}>
      {cameras.length > 0 ? <Tiles cameras={cameras} /> : <NoCameras />}
      {cameras.length > 0 && (
        <List>
          <Row icon={GraduationCap} title="Teach the station" detail={known} href="/app/teach" />
        </List>
      )}
      <Corrections />
    </Page>
  );
}

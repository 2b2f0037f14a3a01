import { GraduationCap, History, Maximize, PenTool, Settings2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { List, Row } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Notice } from '../controls/states.tsx';
import { useLoading } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { capitalised, counted, dotted } from '../words/counts.ts';
import { type CameraProps, cameraPath } from './chosen.tsx';
import { cameraState, Screen } from './tiles.tsx';

/** Each picture is asked for once the last has come, so a slow connection skips pictures rather than fall behind. */
function LiveView({ camera }: Pick<CameraProps, 'camera'>): JSX.Element {
  const { call } = useSession();
  const viewer = useRef<HTMLDivElement>(null);
  const afterMs = useRef(0);
  const picture = useLoading(
    camera.id,
    async () => {
      const width = (viewer.current?.clientWidth ?? 0) * devicePixelRatio > 1400 ? 1280 : 960;
      const frame = await call('getLiveFrame', { camera: camera.id, afterMs: afterMs.current, width }).catch(
        (error) => {
          // The station's clock may have been put back, and no picture would then be newer.
          afterMs.current = 0;
          throw error;
        },
      );
      afterMs.current = frame.atMs;
      return frame;
    },
    { everyMs: 0 },
  );
  const problem = camera.health?.reason ?? picture.error?.message;
  return (
    <>
      <div class="viewer" ref={viewer}>
        <Screen picture={picture} alt={`What ${camera.name} shows`} />
        {document.fullscreenEnabled && (
          <button
            type="button"
            class="icon-button enlarge"
            aria-label="Full screen"
            onClick={() =>
              document.fullscreenElement ? document.exitFullscreen() : viewer.current?.requestFullscreen()
            }
          >
            <Maximize />
          </button>
        )}
      </div>
      {problem && <Notice tone="warning">{problem}</Notice>}
    </>
  );
}

export function Live({ camera, setup: { masks, zones, doorLine } }: CameraProps): JSX.Element {
  const [state, tone] = cameraState(camera, useOverview());
  const { id, room, outdoor, door } = camera;
  const drawn = dotted(
    masks.length > 0 && counted(masks.length, 'privacy mask'),
    zones.length > 0 && counted(zones.length, 'zone'),
    door && doorLine && 'door line',
  );
  return (
    <Page title={camera.name} back={['Cameras', '/app/cameras']} action={<Badge tone={tone}>{state}</Badge>}>
      <LiveView camera={camera} />
      <List>
        <Row icon={History} title="History" detail="What this camera has seen" href={cameraPath('history', id)} />
        <Row
          icon={PenTool}
          title="Masks, zones and door line"
          detail={capitalised(drawn) || 'Nothing is drawn yet'}
          href={cameraPath('cameras/areas', id)}
        />
        <Row
          icon={GraduationCap}
          title="Teach"
          detail="Show it a thing, a pet or a scene"
          href={cameraPath('teach/picture', id)}
        />
        <Row
          icon={Settings2}
          title="Settings"
          detail={dotted(capitalised(room), outdoor ? 'outdoors' : 'indoors', door && 'watches a door')}
          href={cameraPath('cameras/settings', id)}
        />
      </List>
    </Page>
  );
}

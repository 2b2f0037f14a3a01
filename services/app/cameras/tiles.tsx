import { Cctv, Plus, VideoOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { livePath } from '../../../firmware/protocol/links.ts';
import type { CameraDetails } from '../../../firmware/protocol/requests-cameras.ts';
import type { CameraPicture } from '../../../firmware/protocol/requests-media.ts';
import { useInView } from '../controls/in-view.ts';
import { Jpeg } from '../controls/picture.tsx';
import { Empty, type Tone } from '../controls/states.tsx';
import { type Loading, useRequest } from '../session/loading.ts';
import { type Overview, useOverview } from '../session/overview.ts';

const TILE_EVERY_MS = 2000;
/** A picture that no newer one has followed for this long is no longer called live, whatever the reason. */
const LIVE_FOR_MS = 8000;

export function cameraState(
  { id, health }: CameraDetails,
  { watching, reached, times }: Overview,
): [words: string, Tone] {
  if (!reached) return ['Out of reach', 'fault'];
  if (health?.state === 'down') return [`Down since ${times.when(health.sinceMs)}`, 'fault'];
  if (health?.state === 'asleep') return ['Asleep', 'plain'];
  if (watching.includes(id)) return ['Watching', 'good'];
  return health?.state === 'watching' ? ['Not seeing', 'warning'] : ['Starting', 'plain'];
}

function useIsLive({ data, error }: Loading<CameraPicture>): boolean {
  const [lapsedMs, setLapsedMs] = useState<number>();
  const atMs = data?.atMs;
  useEffect(() => {
    const lapse = (): void => setLapsedMs(atMs);
    const timer = setTimeout(lapse, LIVE_FOR_MS);
    // Timers stand still while a phone sleeps.
    addEventListener('visibilitychange', lapse);
    return () => {
      clearTimeout(timer);
      removeEventListener('visibilitychange', lapse);
    };
  }, [atMs]);
  return !!data?.live && !error && lapsedMs !== atMs;
}

/** A camera's picture. One that is not the present is grey, and says when it is from. */
export function Screen({ picture, alt }: { picture: Loading<CameraPicture>; alt: string }): JSX.Element {
  const { times } = useOverview();
  const isLive = useIsLive(picture);
  const { data, error } = picture;
  return (
    <div class={isLive ? 'screen' : 'screen stale'}>
      {data ? <Jpeg jpeg={data.jpeg} alt={alt} /> : error ? <VideoOff /> : <span class="spinner" />}
      {isLive && <span class="tag live">Live</span>}
      {!isLive && (data || error) && (
        <span class="tag">{data ? `Not live · ${times.when(data.atMs)}` : 'No picture'}</span>
      )}
    </div>
  );
}

function Tile({ camera }: { camera: CameraDetails }): JSX.Element {
  const overview = useOverview();
  const [element, inView] = useInView<HTMLAnchorElement>();
  const picture = useRequest('getSnapshot', inView ? { camera: camera.id, width: 640 } : undefined, {
    everyMs: TILE_EVERY_MS,
  });
  const [state, tone] = cameraState(camera, overview);
  return (
    <a ref={element} class="tile" href={livePath(overview.station.id, camera.id)}>
      <Screen picture={picture} alt="" />
      <strong>{camera.name}</strong>
      <small class={`state ${tone}`}>{state}</small>
    </a>
  );
}

export function Tiles({ cameras }: { cameras: CameraDetails[] }): JSX.Element {
  return (
    <div class="tiles">
      {cameras.map((camera) => (
        <Tile key={camera.id} camera={camera} />
      ))}
    </div>
  );
}

export function NoCameras(): JSX.Element {
  if (!useOverview().reached) return <Empty icon={VideoOff} title="This opens once the station is back" />;
  const add = (
    <a class="button main" href="/app/cameras/add">
      <Plus />
      Add a camera
    </a>
  );
  return (
    <Empty icon={Cctv} title="No cameras yet" action={add}>
      The station finds most network and USB cameras by itself.
    </Empty>
  );
}

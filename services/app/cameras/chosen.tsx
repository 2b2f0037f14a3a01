import { VideoOff } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import type { CameraSetup } from '../../../firmware/protocol/camera-setup.ts';
import type { CameraDetails } from '../../../firmware/protocol/requests-cameras.ts';
import { Page } from '../controls/page.tsx';
import { Empty } from '../controls/states.tsx';
import { useQuery, withQuery } from '../frame/query.ts';
import { type Overview, useOverview } from '../session/overview.ts';

export interface CameraProps {
  camera: CameraDetails;
  setup: CameraSetup;
}

export const cameraPath = (page: string, cam: string): string => withQuery(`/app/${page}`, { cam });

/** A link names a camera by its id or by its name. */
export function findCamera({ everyCamera }: Overview, reference = ''): CameraDetails | undefined {
  const wanted = reference.normalize('NFC').trim().toLowerCase();
  return (
    everyCamera.find(({ id }) => id === reference) ?? everyCamera.find(({ name }) => name.toLowerCase() === wanted)
  );
}

export function NoSuchCamera(): JSX.Element {
  const { reached } = useOverview();
  return (
    <Page title="Camera" back={['Cameras', '/app/cameras']}>
      <Empty icon={VideoOff} title={reached ? 'The station has no such camera' : 'The station is out of reach'}>
        {reached ? 'It may have been renamed or removed since the link was made.' : 'This opens once it is back.'}
      </Empty>
    </Page>
  );
}

/** Makes a page of a view of the camera that the address names. */
export function forCamera(View: FunctionComponent<CameraProps>): FunctionComponent {
  return function CameraPage() {
    const camera = findCamera(useOverview(), useQuery()[0].cam);
    return camera?.setup ? <View key={camera.id} camera={camera} setup={camera.setup} /> : <NoSuchCamera />;
  };
}

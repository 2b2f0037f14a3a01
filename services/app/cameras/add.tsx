import { Cctv, Cpu, Link, RefreshCw, Usb } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { livePath } from '../../../firmware/protocol/links.ts';
import type { FoundCamera } from '../../../firmware/protocol/requests-nodes.ts';
import { Button, type Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { CodeField, Field } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Badge, Loaded } from '../controls/states.tsx';
import { useLoading, useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { AddMqttCamera } from './add-mqtt.tsx';
import { LoginFields, loginOf, PlacementFields, placementOf } from './placement.tsx';
import { cameraState } from './tiles.tsx';

const ADDING = {
  button: 'Add',
  look: 'small',
  label: 'Add the camera',
  slow: 'Connecting…',
  done: 'The camera was added.',
} as const;
const PLUGGED_IN = { usb: 'Plugged in by USB', csi: 'On the camera connector' };

function Found({ camera: { kind, name, address, addedAs } }: { camera: FoundCamera }): JSX.Element {
  const { call } = useSession();
  const [added, setAdded] = useState(addedAs);
  const add = async (fields: Fields): Promise<void> =>
    setAdded((await call('addFoundCamera', { ...placementOf(fields), ...loginOf(fields), address })).name);
  return (
    <Row
      icon={kind === 'onvif' ? Cctv : Usb}
      title={name}
      detail={kind === 'onvif' ? URL.parse(address)?.hostname : PLUGGED_IN[kind]}
    >
      {added ? (
        <Badge tone="good">Added</Badge>
      ) : (
        <AskFirst {...ADDING} about={name} title={`Add ${name}`} act={add}>
          <PlacementFields />
          {kind === 'onvif' && <LoginFields of="camera" />}
        </AskFirst>
      )}
    </Row>
  );
}

function WaitingNodes(): JSX.Element {
  const { call } = useSession();
  const waiting = useRequest('listNodes', {}, { everyMs: 3000 }).data?.waiting ?? [];
  const approve = (fields: Fields): Promise<unknown> =>
    call('approveNode', { ...placementOf(fields), code: fields.code ?? '' });
  return (
    <>
      {waiting.map(({ id, name, address }) => (
        <Row key={id} icon={Cpu} title={name} detail={`A camera node at ${address} wants to join`}>
          <AskFirst
            look="small main"
            about={name}
            title={`Approve ${name}`}
            label="Approve"
            done="The node was approved."
            act={approve}
          >
            <CodeField
              label="The node’s code"
              hint="It was shown when the node’s card was written, or when it was started."
            />
            <PlacementFields name={name} />
          </AskFirst>
        </Row>
      ))}
    </>
  );
}

/** A stream's address takes the login inside it. A bare host is an ONVIF camera, which is asked for its streams. */
function ByAddress(): JSX.Element {
  const { call } = useSession();
  function add(fields: Fields): Promise<unknown> {
    const [address, login] = [fields.address?.trim() ?? '', loginOf(fields)];
    const isOnvif = !/^(\/|libcamera:|\w+:\/\/)/i.test(address) || /^https?:.*\/onvif\/device/i.test(address);
    if (isOnvif) return call('addFoundCamera', { ...placementOf(fields), ...login, address });
    const credentials = [login.username, login.password].map((part = '') => encodeURIComponent(part)).join(':');
    const source = login.username
      ? address.replace(/^(\w+:\/\/)([^/]*@)?/, (_, scheme) => `${scheme}${credentials}@`)
      : address;
    return call('addCamera', { ...placementOf(fields), source });
  }
  return (
    <Row icon={Link} title="By its address" detail="RTSP, ONVIF, MJPEG or snapshots">
      <AskFirst {...ADDING} about="by its address" title="Add a camera by its address" act={add}>
        <Field
          label="Address"
          name="address"
          placeholder="192.168.1.20"
          exact
          hint="Its IP address, or the rtsp:// or http:// address from its manual."
        />
        <PlacementFields />
        <LoginFields of="camera" />
      </AskFirst>
    </Row>
  );
}

/** The first run uses it too, without `linked`, so that no tap leads out of its steps. */
export function CameraFinder({ linked }: { linked?: boolean }): JSX.Element {
  const { call } = useSession();
  const overview = useOverview();
  const [round, setRound] = useState(0);
  const found = useLoading(`${round}`, () => call('findCameras', {}), { once: true });
  const again = (
    <Button look="small" icon={RefreshCw} disabled={!found.data && !found.error} act={() => setRound(round + 1)}>
      Look again
    </Button>
  );
  return (
    <>
      <Section title="Found nearby" action={again}>
        <List>
          <WaitingNodes />
          <Loaded from={found} label="Looking for cameras" inList>
            {({ cameras, searchedNetwork }) =>
              cameras.length > 0 ? (
                cameras.map((camera) => <Found key={camera.address} camera={camera} />)
              ) : (
                <Row
                  title="No camera answered"
                  detail={
                    searchedNetwork
                      ? 'Check that it is on the same network, and that ONVIF is turned on in its own app.'
                      : 'This station listens only on its own machine, so it did not search the network.'
                  }
                />
              )
            }
          </Loaded>
        </List>
      </Section>
      <Section title="Add one yourself">
        <List>
          <ByAddress />
          <AddMqttCamera />
        </List>
      </Section>
      {overview.cameras.length > 0 && (
        <Section title="Your cameras">
          <List>
            {overview.cameras.map((camera) => {
              const [state, tone] = cameraState(camera, overview);
              return (
                <Row
                  key={camera.id}
                  icon={Cctv}
                  tone={tone}
                  title={camera.name}
                  detail={state}
                  href={linked ? livePath(overview.station.id, camera.id) : undefined}
                />
              );
            })}
          </List>
        </Section>
      )}
    </>
  );
}

export function AddCamera(): JSX.Element {
  return (
    <Page title="Add a camera" back={['Cameras', '/app/cameras']}>
      <CameraFinder linked />
    </Page>
  );
}

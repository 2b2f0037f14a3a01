import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso/router';
import { livePath } from '../../../firmware/protocol/links.ts';
import { Button, type Fields, Form } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Field, Switch } from '../controls/fields.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import type { CameraProps } from './chosen.tsx';
import { PlacementFields, placementOf } from './placement.tsx';

/** For a camera that sends its pictures to the station's broker. */
function NodeState({ camera }: { camera: string }): JSX.Element | null {
  const { call } = useSession();
  const node = useRequest('listNodes', {}, { everyMs: 5000 }).data?.cameras.find((other) => other.camera === camera);
  if (!node) return null;
  const { connected, problem, advertised: address } = node;
  const use = address && (
    <Button
      look="small"
      act={() => call('approveAddress', { camera, address })}
      done="The station now fetches that stream."
    >
      Use it
    </Button>
  );
  return (
    <>
      <Notice tone={connected && !problem ? 'note' : 'warning'}>
        It sends its pictures to the station, and is {connected ? 'connected' : 'not connected'}. {problem}
      </Notice>
      {address && (
        <Notice action={use}>
          It offers a stream at <code>{address}</code>. Use it only if that is the camera’s own address.
        </Notice>
      )}
    </>
  );
}

export function CameraSettings({ camera, setup }: CameraProps): JSX.Element {
  const { call, stationId } = useSession();
  const { route } = useLocation();
  const { id, name } = camera;
  const isFetched = !setup.source.startsWith('mqtt:');

  function connect({ source, subSource, udp, sleeps }: Fields): Promise<unknown> {
    const stream =
      isFetched && ({ source, subSource: subSource?.trim() || null, transport: udp ? 'udp' : 'tcp' } as const);
    return call('changeCamera', { camera: id, ...stream, sleeps: !!sleeps });
  }
  async function remove({ withPast }: Fields): Promise<void> {
    await call('removeCamera', { camera: id });
    if (withPast) await call('deleteHistory', { camera: id });
    route('/app/cameras', true);
  }
  return (
    <Page title="Camera settings" back={[name, livePath(stationId, id)]}>
      <div class="card">
        <Form label="Save" done="Saved." act={(fields) => call('changeCamera', { camera: id, ...placementOf(fields) })}>
          <PlacementFields {...camera} />
        </Form>
      </div>
      <Section title="Connection">
        <NodeState camera={id} />
        <div class="card">
          <Form label="Save the connection" slow="Trying it…" done="Saved." act={connect}>
            {isFetched && (
              <>
                <Field label="Address" name="source" defaultValue={setup.source} exact />
                <Field
                  label="Smaller stream"
                  name="subSource"
                  defaultValue={setup.subSource}
                  exact
                  optional
                  hint="It is analysed in place of the first, which saves the station work."
                />
                {setup.source.startsWith('rtsp') && (
                  <Switch
                    label="Use UDP"
                    name="udp"
                    on={setup.transport === 'udp'}
                    hint="Only for a camera that fails over TCP."
                  />
                )}
              </>
            )}
            <Switch
              label="It sleeps to save its battery"
              name="sleeps"
              on={setup.sleeps}
              hint="Its silence is then a gap, but raises no alert."
            />
          </Form>
        </div>
      </Section>
      <div class="buttons start">
        <AskFirst
          look="small danger"
          icon={Trash2}
          title={`Remove ${name}?`}
          button="Remove this camera"
          label="Remove"
          done="The camera was removed."
          act={remove}
        >
          <p>The station stops watching it, also for falls.</p>
          <Switch label="Delete its history too" name="withPast" hint="That cannot be undone." />
        </AskFirst>
      </div>
    </Page>
  );
}

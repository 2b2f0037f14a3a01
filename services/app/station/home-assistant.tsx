import { HousePlug, Network, Server } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BrokerLogin } from '../../../firmware/protocol/requests-nodes.ts';
import { LoginShown, PlainSwitch } from '../cameras/broker-login.tsx';
import { LoginFields, loginOf } from '../cameras/placement.tsx';
import type { Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Field } from '../controls/fields.tsx';
import { CardHead, List, Row } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Loaded } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from './back.ts';

export function HomeAssistant(): JSX.Element {
  const { call } = useSession();
  const state = useRequest('describeHomeAssistant', {}, { everyMs: 3000 });
  const [login, setLogin] = useState<BrokerLogin>();

  async function connect(fields: Fields, form: HTMLFormElement): Promise<void> {
    const certificate = await (new FormData(form).get('certificate') as File).text();
    await call('connectHomeAssistant', {
      address: fields.address ?? '',
      ...loginOf(fields),
      certificate: certificate || undefined,
    });
  }
  const admit = async ({ plain }: Fields): Promise<void> =>
    setLogin(await call('admitHomeAssistant', { plain: !!plain }));
  const choices = (
    <List>
      <Row icon={Network} title="It has an MQTT broker" detail="Such as the Mosquitto add-on">
        <AskFirst
          look="small"
          title="Publish to its broker"
          label="Connect"
          slow="Trying it…"
          done="Connected."
          act={connect}
        >
          <Field label="The broker’s address" name="address" defaultValue="mqtt://homeassistant.local" exact />
          <LoginFields of="broker" />
          <Field
            label="Its certificate"
            name="certificate"
            type="file"
            optional
            hint="For an mqtts:// broker that signs its own."
          />
        </AskFirst>
      </Row>
      <Row icon={Server} title="It has none" detail="Let it use the station’s">
        <AskFirst look="small" title="Let Home Assistant in" label="Make a login" act={admit}>
          <p>Enter the login in its MQTT integration, and choose protocol 3.1.1 under the advanced options.</p>
          <PlainSwitch />
        </AskFirst>
      </Row>
    </List>
  );
  return (
    <Page
      title="Home Assistant"
      back={TO_STATION}
      lead="Alerts and each room’s occupancy appear there by themselves. No picture is sent, and no cloud is needed."
    >
      <Loaded from={state}>
        {({ broker, address, connected }) =>
          broker === 'none' ? (
            choices
          ) : (
            <div class="card">
              <CardHead
                icon={HousePlug}
                title={broker === 'own' ? 'Through its broker' : 'Through the station’s broker'}
                detail={address}
              >
                <Badge tone={connected ? 'good' : 'warning'}>{connected ? 'Connected' : 'Not connected'}</Badge>
              </CardHead>
              <div class="buttons start">
                <AskFirst
                  look="small danger"
                  title="Disconnect Home Assistant?"
                  label="Disconnect"
                  act={() => call('disconnectHomeAssistant', {})}
                >
                  <p>The station’s entities are deleted there.</p>
                </AskFirst>
              </div>
            </div>
          )
        }
      </Loaded>
      {login && <LoginShown login={login} into="Home Assistant" close={() => setLogin(undefined)} />}
    </Page>
  );
}

// All that a household member or carer sees of the app. They have no account, and get alerts in words alone.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PushMessage } from '../../../firmware/protocol/push.ts';
import { Form } from '../controls/action.tsx';
import { Sheet } from '../controls/page.tsx';
import { Loaded, Notice } from '../controls/states.tsx';
import { Toasts } from '../controls/toast.tsx';
import { useLoading } from '../session/loading.ts';
import { describeOwnReceiver, pushApi, turnOnPush } from './push.ts';
import { ThisDevice } from './this-device.tsx';

function TappedAlert({ title, body, acknowledge: token }: PushMessage): JSX.Element {
  const [acknowledged, setAcknowledged] = useState(false);
  const acknowledge = (): Promise<void> => pushApi('POST', '/acknowledge', { token }).then(() => setAcknowledged(true));
  return (
    <Sheet title={title} lead={body}>
      {token && !acknowledged && <Form label="I’m on it" act={acknowledge} />}
      {acknowledged && <Notice>Acknowledged. This alert will not be repeated to anyone.</Notice>}
    </Sheet>
  );
}

function Membership(): JSX.Element {
  const [invitation, setInvitation] = useState(location.hash.slice(1));
  const own = useLoading('receiver', describeOwnReceiver);
  async function join(): Promise<void> {
    await turnOnPush({ invitation });
    history.replaceState(null, '', location.pathname);
    setInvitation('');
  }
  return (
    <Sheet
      title="Alerts from home"
      lead="You will be told of falls, callers at the door, and cameras that go quiet. You get no pictures, and need no account."
    >
      <Loaded from={own}>
        {(receiver) =>
          receiver || invitation ? (
            <ThisDevice receiver={invitation ? null : receiver} turnOn={join} />
          ) : (
            <Notice>This device gets no alerts. Ask the station’s owner for an invitation.</Notice>
          )
        }
      </Loaded>
      <Toasts />
    </Sheet>
  );
}

export function Join(): JSX.Element {
  const alert = new URLSearchParams(location.hash.slice(1)).get('alert');
  return alert ? <TappedAlert {...JSON.parse(alert)} /> : <Membership />;
}

import { BellOff, BellRing } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PushReceiver } from '../../../firmware/protocol/push.ts';
import { Button } from '../controls/action.tsx';
import { List, Row } from '../controls/list.tsx';
import { Notice } from '../controls/states.tsx';
import { callAsReceiver, pushObstacle, resubscribe } from './push.ts';

interface Props {
  receiver: PushReceiver | null;
  turnOn(): Promise<void>;
}

/** Whether this browser gets alerts, and the buttons that change or test that. */
export function ThisDevice({ receiver, turnOn }: Props): JSX.Element {
  const obstacle = pushObstacle();
  if (obstacle) return <Notice tone="warning">{obstacle}</Notice>;
  return (
    <List>
      {receiver?.state === 'on' ? (
        <Row icon={BellRing} title="This device gets alerts" detail={receiver.lastFailure}>
          <Button
            look="small"
            act={() => callAsReceiver('POST', '/test', {})}
            done="Sent. It should arrive in a few seconds."
          >
            Send a test
          </Button>
          <Button look="small danger" act={() => callAsReceiver('DELETE')}>
            Turn off
          </Button>
        </Row>
      ) : (
        <Row icon={BellOff} tone="warning" title={`This device ${receiver ? 'no longer gets' : 'does not get'} alerts`}>
          <Button look="small main" act={receiver ? resubscribe : turnOn}>
            Turn on alerts
          </Button>
        </Row>
      )}
    </List>
  );
}

// Who gets the station's alerts on a phone: this device, the owner's others, and the household.
import { BellOff, Smartphone, User, UserPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { browserName } from '../../../firmware/protocol/grant-browser-name.ts';
import { allowsPasskeys } from '../../../firmware/protocol/grant-passkey-origin.ts';
import type { PushReceiver } from '../../../firmware/protocol/push.ts';
import { Button, type Fields } from '../controls/action.tsx';
import { Copyable } from '../controls/copy.tsx';
import { AskFirst, ShownOnce } from '../controls/dialog.tsx';
import { NameField } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { useLoading } from '../session/loading.ts';
import { trustedCloud, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { InTheCloud } from '../station/elsewhere.tsx';
import { dotted } from '../words/counts.ts';
import { describeOwnReceiver, ownReceiver, pushApi, turnOnPush } from './push.ts';
import { ThisDevice } from './this-device.tsx';

const STATES: Record<PushReceiver['state'], string> = {
  on: 'Gets alerts',
  invited: 'Invited, and has not joined yet',
  invitation_ended: 'The invitation has run out',
  lost: 'No longer gets alerts',
};

interface Invitation {
  name: string;
  link: string;
  endsMs: number;
}

const listReceivers = (): Promise<{ receivers: PushReceiver[] }> => pushApi('GET', '/receivers');

function ReceiverRow({
  receiver: { id, role, name, state, lastSentMs, lastFailure },
}: {
  receiver: PushReceiver;
}): JSX.Element {
  const { times } = useOverview();
  const detail = dotted(STATES[state], !!lastSentMs && `last ${times.when(lastSentMs)}`, lastFailure);
  return (
    <Row
      icon={role === 'owner' ? Smartphone : User}
      tone={state === 'on' && !lastFailure ? 'good' : 'warning'}
      title={name}
      detail={detail}
    >
      {state === 'on' && (
        <Button look="small" about={name} act={() => pushApi('POST', `/receivers/${id}/test`, {})} done="Sent.">
          Test
        </Button>
      )}
      <AskFirst
        look="small danger"
        about={name}
        title={`Stop alerts to ${name}?`}
        label="Remove"
        act={() => pushApi('DELETE', `/receivers/${id}`)}
      />
    </Row>
  );
}

export function useIsPushHere(): boolean {
  return !!useSession().account && allowsPasskeys(location.origin);
}

export function OwnAlerts(): JSX.Element {
  const isHere = useIsPushHere();
  const own = useLoading(isHere ? 'receiver' : undefined, describeOwnReceiver);
  if (!isHere) return <InTheCloud path="/app/watching">Phones get alerts through a cloud.</InTheCloud>;
  return (
    <Loaded from={own}>
      {(receiver) => <ThisDevice receiver={receiver} turnOn={() => turnOnPush({ name: browserName() })} />}
    </Loaded>
  );
}

export function Household(): JSX.Element {
  const { times } = useOverview();
  const listed = useLoading('receivers', listReceivers, { everyMs: 15_000 });
  const ownId = useLoading('own', ownReceiver).data?.id;
  const [invitation, setInvitation] = useState<Invitation>();
  const invite = async ({ name = '' }: Fields): Promise<void> =>
    setInvitation({ ...(await pushApi<Invitation>('POST', '/invitations', { name })), name });
  const inviting = (
    <AskFirst
      button="Invite"
      look="small"
      icon={UserPlus}
      title="Invite a household member or carer"
      label="Make the invitation"
      act={invite}
    >
      <NameField
        label="Their name"
        hint="They get alerts in words and can acknowledge a fall. They see no pictures, and need no account."
      />
    </AskFirst>
  );
  return (
    <Section title="Who else is told" action={inviting}>
      <Loaded from={listed}>
        {({ receivers }) => {
          const others = receivers.filter(({ id }) => id !== ownId);
          return (
            <List>
              {others.map((receiver) => (
                <ReceiverRow key={receiver.id} receiver={receiver} />
              ))}
              {others.length === 0 && (
                <Row
                  icon={User}
                  tone="plain"
                  title="Nobody yet"
                  detail="Invite someone who could help if you miss a fall alert."
                />
              )}
            </List>
          );
        }}
      </Loaded>
      {invitation && (
        <ShownOnce title={`Send this link to ${invitation.name}`} secret="link" close={() => setInvitation(undefined)}>
          <Copyable label="Invitation" text={invitation.link} />
          <p class="soft">It works on one phone, until {times.when(invitation.endsMs)}.</p>
        </ShownOnce>
      )}
    </Section>
  );
}

/** Shown only when it is known that a fall would ring no phone. */
export function NobodyIsTold(): JSX.Element | null {
  const hasCloud = trustedCloud(useOverview());
  const { data } = useLoading(useIsPushHere() ? 'receivers' : undefined, listReceivers);
  if (data ? data.receivers.some(({ state }) => state === 'on') : hasCloud) return null;
  return (
    <List>
      <Row
        icon={BellOff}
        tone="warning"
        title="No phone gets these alerts"
        detail="Turn on notifications"
        href="/app/watching"
      />
    </List>
  );
}

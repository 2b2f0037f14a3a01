import { Fingerprint, KeyRound, LifeBuoy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RequestOutput } from '../../../firmware/protocol/requests.ts';
import { Button, type Fields } from '../controls/action.tsx';
import { AskFirst, Dialog } from '../controls/dialog.tsx';
import { NewPasswordField } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { signInToOwnCloud } from '../session/home-key.ts';
import { useRequest } from '../session/loading.ts';
import { trustedCloud, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from './back.ts';
import { type Code, CodeShown } from './code.tsx';
import { GoHome } from './elsewhere.tsx';

type Props = { access: RequestOutput<'describeAccess'> };

function Passkeys({ access: { passkeys } }: Props): JSX.Element {
  const { call, account } = useSession();
  const overview = useOverview();
  const cloud = trustedCloud(overview);
  const add = cloud && (
    <a class="button small" href={`${account ? '' : cloud}/account`}>
      Add a passkey
    </a>
  );
  return (
    <Section title="Passkeys" action={add}>
      <List>
        {passkeys.map(({ id, name, createdMs }) => (
          <Row key={id} icon={Fingerprint} title={name} detail={`Made ${overview.times.when(createdMs)}`}>
            <AskFirst
              look="small danger"
              about={name}
              title={`Remove ${name}?`}
              label="Remove"
              act={() => call('removePasskey', { id })}
            >
              <p>
                Browsers that signed in with it are signed out.{' '}
                {passkeys.length === 1 && 'It is the only one, so you will need the password or a code from home.'}
              </p>
            </AskFirst>
          </Row>
        ))}
        {passkeys.length === 0 && (
          <Row
            icon={Fingerprint}
            tone="plain"
            title="None yet"
            detail="A passkey signs you in through the cloud, with your fingerprint, face or screen lock."
          />
        )}
      </List>
    </Section>
  );
}

function Password({ access: { hasPassword, cloud } }: Props): JSX.Element {
  const { call, home, atConsole } = useSession();
  const [code, setCode] = useState<Code>();
  async function change({ password = '' }: Fields): Promise<void> {
    await call('changePassword', { password });
    if (home && atConsole) await signInToOwnCloud(home, password);
  }
  if (!atConsole && !cloud?.own) return <GoHome why="The password never passes through a cloud." />;
  return (
    <>
      <List>
        <Row
          icon={KeyRound}
          title="The station’s password"
          detail={hasPassword ? 'For signing in at home' : 'None is set'}
        >
          <AskFirst
            button={hasPassword ? 'Change' : 'Set'}
            look="small"
            title="A new password"
            label="Set the password"
            done="The password is set."
            act={change}
          >
            <NewPasswordField />
            <p class="soft">Other devices that signed in with the old one are signed out.</p>
          </AskFirst>
        </Row>
        {cloud?.paired && (
          <Row icon={LifeBuoy} title="Lost your way in?" detail="A code lets a device set up a new sign-in">
            <Button look="small" act={async () => setCode(await call('newCode', {}))}>
              Get a code
            </Button>
          </Row>
        )}
      </List>
      {code && (
        <Dialog title="Your one-time code" close={() => setCode(undefined)}>
          <CodeShown code={code} />
        </Dialog>
      )}
    </>
  );
}

export function WaysIn(): JSX.Element {
  return (
    <Page title="Sign-in" back={TO_STATION}>
      <Loaded from={useRequest('describeAccess', {})}>
        {(access) => (
          <>
            <Passkeys access={access} />
            <Section title="At home">
              <Password access={access} />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

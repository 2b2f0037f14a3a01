import { Cloud as CloudIcon, CloudOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RequestOutput } from '../../../firmware/protocol/requests.ts';
import { Button, Form } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Field } from '../controls/fields.tsx';
import { CardHead } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Loaded, Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from './back.ts';
import { type Code, CodeShown } from './code.tsx';
import { AtTheConsole } from './elsewhere.tsx';

type Access = RequestOutput<'describeAccess'>;

export const WHY_A_CLOUD =
  'A cloud lets you and your assistants ask from anywhere, and brings alerts to phones. It stores no question, answer or picture.';

function Pairing({ access: { cloud, suggestedCloud } }: { access: Access }): JSX.Element {
  const { call } = useSession();
  const link = useOverview().health?.link;
  const [code, setCode] = useState<Code>();
  if (code && cloud?.paired === false) {
    return (
      <div class="card">
        <CodeShown code={code} />
        {link?.problem && !link.online && <Notice tone="warning">{link.problem}</Notice>}
        <Button act={() => call('unpair', {})}>Cancel</Button>
      </div>
    );
  }
  return (
    <div class="card">
      <Form label="Pair with it" act={async (fields) => setCode(await call('newCode', { cloud: fields.cloud }))}>
        {cloud?.own && (
          <p class="soft">
            Pair with a cloud elsewhere to get alerts and answers while you are away. Agents then have to connect again.
          </p>
        )}
        <Field
          label="The cloud’s address"
          name="cloud"
          defaultValue={suggestedCloud}
          placeholder="cloud.example.org"
          exact
          hint="From whoever runs it, who may be you."
        />
      </Form>
    </div>
  );
}

/** The first run shows this too. */
export function CloudLink(): JSX.Element {
  const { call, home } = useSession();
  const link = useOverview().health?.link;
  const loaded = useRequest('describeAccess', {}, { everyMs: 2000 });
  // Who signs the owner in on this address was settled when the app loaded.
  const hasMoved = home && loaded.data?.cloud?.paired && loaded.data.cloud.own !== home.ownCloud;
  useEffect(() => void (hasMoved && location.reload()), [hasMoved]);
  return (
    <Loaded from={loaded}>
      {(access) => {
        const { cloud } = access;
        const isElsewhere = cloud?.paired && !cloud.own;
        return (
          <>
            {cloud?.paired && (
              <div class="card">
                <CardHead
                  icon={link?.online ? CloudIcon : CloudOff}
                  tone={link?.online ? 'good' : 'warning'}
                  title={cloud.own ? 'Its own cloud' : new URL(cloud.url).host}
                  detail={link?.problem ?? (cloud.own ? 'Inside the station' : 'Paired')}
                >
                  <Badge tone={link?.online ? 'good' : 'warning'}>{link?.online ? 'Connected' : 'Not connected'}</Badge>
                </CardHead>
                {isElsewhere && (
                  <div class="buttons start">
                    <AskFirst
                      look="small danger"
                      title="Leave this cloud?"
                      label="Unpair"
                      act={() => call('unpair', {})}
                    >
                      <p>All agents are turned off, no alert reaches a phone, and the app opens only at home.</p>
                    </AskFirst>
                  </div>
                )}
              </div>
            )}
            {!isElsewhere && (
              <AtTheConsole why="Pairing with another cloud ends this sign-in.">
                <Pairing access={access} />
              </AtTheConsole>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function Cloud(): JSX.Element {
  return (
    <Page title="Cloud" back={TO_STATION} lead={WHY_A_CLOUD}>
      <CloudLink />
    </Page>
  );
}

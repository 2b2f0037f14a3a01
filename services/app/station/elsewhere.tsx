// Some things can be done only at the station's own address, and some only at its cloud's. These say so, and lead there.
import type { ComponentChildren, JSX } from 'preact';
import { signInPath } from '../../../firmware/protocol/grant-browser.ts';
import { type Fields, Form } from '../controls/action.tsx';
import { NewPasswordField, PasswordField } from '../controls/fields.tsx';
import { Notice } from '../controls/states.tsx';
import { signInAtHome } from '../session/home-key.ts';
import { trustedCloud, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';

/** `children` say why the cloud is needed. `path` is the page to open there. */
export function InTheCloud({ path, children }: { path: string; children: string }): JSX.Element {
  const cloud = trustedCloud(useOverview());
  const [words, href] =
    cloud === location.origin
      ? ['Sign in', signInPath()]
      : cloud
        ? ['Open it', cloud + path]
        : ['Pair', '/app/station/cloud'];
  const link = (
    <a class="button small" href={href}>
      {words}
    </a>
  );
  return (
    <Notice tone={cloud ? 'note' : 'warning'} action={link}>
      {children} {!cloud && 'This station is not paired with one.'}
    </Notice>
  );
}

export function GoHome({ why }: { why: string }): JSX.Element {
  const address = `https://watchful-${useSession().stationId}.local`;
  return (
    <Notice>
      {why} Do this at home, on the station’s own address. For a box, that is{' '}
      <a href={`${address}${location.pathname}`}>{address}</a>.
    </Notice>
  );
}

/** Shows `children` at the console. An owner who came in by passkey on the same address is asked for the password. */
export function AtTheConsole({ why, children }: { why: string; children: ComponentChildren }): JSX.Element {
  const { call, home, atConsole } = useSession();
  if (atConsole) return <>{children}</>;
  if (!home) return <GoHome why={why} />;
  const enter = async ({ password = '' }: Fields): Promise<void> => {
    if (!home.hasPassword) await call('changePassword', { password });
    await signInAtHome(home, password);
    location.reload();
  };
  return (
    <div class="card">
      <Form label="Continue" act={enter}>
        <p>
          {why}{' '}
          {home.hasPassword ? 'It takes the station’s password.' : 'It takes a password, and the station has none yet.'}
        </p>
        {home.hasPassword ? <PasswordField /> : <NewPasswordField />}
      </Form>
    </div>
  );
}

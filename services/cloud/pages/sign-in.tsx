import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Account, AccountStation } from '../../../firmware/protocol/grant-account.ts';
import { callAccount, signWithPasskey } from '../../../firmware/protocol/grant-browser.ts';
import { forgetStations, isOpen, openStations } from '../../../firmware/protocol/grant-browser-session.ts';
import { Form, PasswordField, Sheet } from './controls.tsx';
import type { Site } from './page.ts';

/** The buttons that sign in. `onDone` is given the password, if one was typed. */
export function WaysIn({ site, onDone }: { site: Site; onDone(password?: string): unknown }): JSX.Element {
  const [byPassword, setByPassword] = useState(!site.passkeys);
  async function signIn({ password }: { password?: string }): Promise<void> {
    if (password === undefined) {
      const { challenge } = await callAccount('newChallenge', {});
      await callAccount('signIn', { challenge, assertion: await signWithPasskey(challenge) });
    } else await callAccount('signIn', { password });
    await forgetStations();
    await onDone(password);
  }
  if (!site.passkeys && !site.password) {
    return <p class="warning">Passkeys need an https address with a name. Start this cloud with --public-url.</p>;
  }
  return (
    <>
      <Form label={byPassword ? 'Sign in' : 'Sign in with a passkey'} act={signIn}>
        {byPassword && <PasswordField />}
      </Form>
      {site.passkeys && site.password && (
        <Form
          look="plain"
          label={byPassword ? 'Use a passkey' : 'Use the station’s password'}
          act={() => setByPassword(!byPassword)}
        />
      )}
    </>
  );
}

/** Only a page of this cloud, whatever the link says. */
function nextPage(): URL {
  const url = new URL(location.origin);
  const wanted = new URLSearchParams(location.search).get('next') ?? '/app';
  return URL.canParse(wanted, url) && new URL(wanted, url).origin === url.origin
    ? new URL(wanted, url)
    : new URL('/app', url);
}

/** The stations that are online, would take this sign-in's proof, and have not been opened to this browser. */
async function stillClosed({ stations, proof }: Account): Promise<AccountStation[]> {
  const open = await Promise.all(stations.map(({ id }) => isOpen(id)));
  return stations.filter(({ online, own }, index) => online && !open[index] && (own || proof === 'passkey'));
}

export function SignIn({ site }: { site: Site }): JSX.Element | null {
  const [state, setState] = useState<'signedOut' | { account: Account; closed: AccountStation[] }>();
  const next = nextPage();

  async function open(account: Account, closed: AccountStation[], password?: string): Promise<void> {
    if (closed.length > 0)
      await openStations(
        account,
        closed.map(({ id }) => id),
        password,
      );
    location.replace(next);
  }

  async function goOn(password?: string): Promise<void> {
    const account = await callAccount('describeAccount', {});
    // Only the app makes requests of stations.
    const closed = next.pathname.startsWith('/app') ? await stillClosed(account) : [];
    if (closed.length === 0 || password !== undefined) return open(account, closed, password);
    setState({ account, closed });
  }

  useEffect(() => void goOn().catch(() => setState('signedOut')), []);
  if (!state) return null;
  if (state === 'signedOut') {
    const lead = /^\/(consent|device)/.test(next.pathname)
      ? 'Sign in to choose what an assistant may ask your cameras.'
      : next.pathname.startsWith('/sign/')
        ? 'Sign in to see what an assistant is asking for.'
        : 'Ask your cameras, from anywhere.';
    return (
      <Sheet title="Sign in" lead={lead}>
        <WaysIn site={site} onDone={goOn} />
        <p class="aside">
          New here, or lost your way in? <a href="/pair">Use a code from your station</a>.
        </p>
      </Sheet>
    );
  }
  const { account, closed } = state;
  const names = new Intl.ListFormat('en').format(closed.map(({ name }) => name));
  return (
    <Sheet
      title={`Open ${names}`}
      lead="A station checks for itself that it is you. This browser then stays signed in to it for 30 days."
    >
      <Form
        label={account.proof === 'passkey' ? 'Confirm with your passkey' : 'Confirm'}
        act={({ password }) => open(account, closed, password)}
      >
        {account.proof === 'password' && <PasswordField />}
      </Form>
      <p class="aside">
        <a href="/account">Your account</a>
      </p>
    </Sheet>
  );
}

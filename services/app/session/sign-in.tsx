import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ConsoleStatus } from '../../../firmware/protocol/console.ts';
import { Form } from '../controls/action.tsx';
import { CodeField, NewPasswordField, PasswordField } from '../controls/fields.tsx';
import { Sheet } from '../controls/page.tsx';
import { signInAtHome, signInToOwnCloud } from './home-key.ts';

/** At the console: the station's password, or a code with which to set one. */
export function SignIn({ status, done }: { status: ConsoleStatus; done(): unknown }): JSX.Element {
  const [linkedCode] = useState(location.hash.slice(1));
  const [byCode, setByCode] = useState(!status.hasPassword || !!linkedCode);
  useEffect(() => history.replaceState(null, '', location.pathname + location.search), []);

  async function signIn({ password = '', code }: Record<string, string | undefined>): Promise<void> {
    await signInAtHome(status, password, code);
    await signInToOwnCloud(status, password);
    await done();
  }

  if (!byCode) {
    return (
      <Sheet title="Sign in" lead="You are at the station’s own address.">
        <Form key="password" label="Sign in" act={signIn}>
          <PasswordField />
        </Form>
        <button type="button" class="link" onClick={() => setByCode(true)}>
          I have lost the password
        </button>
      </Sheet>
    );
  }
  const source = status.claimed
    ? 'From Station → Sign-in on a device that is signed in, or from “watchful pair” on the station’s machine.'
    : 'It was shown when the card was written, and is in status.txt on the card.';
  return (
    <Sheet
      title={status.hasPassword ? 'Choose a new password' : 'Make this station yours'}
      lead={status.claimed ? 'A one-time code shows that you are its owner.' : 'It records nothing until you have.'}
    >
      <Form key="code" label={status.claimed ? 'Set the password' : 'Claim the station'} act={signIn}>
        <CodeField label={status.claimed ? 'Code' : 'Claim code'} hint={source} defaultValue={linkedCode} />
        <NewPasswordField />
      </Form>
      {status.hasPassword && (
        <>
          <p class="soft">
            With no way to get a code, reset the box: write “yes” after “factory reset” in watchful.txt on its card.
            That erases everything.
          </p>
          <button type="button" class="link" onClick={() => setByCode(false)}>
            Back to signing in
          </button>
        </>
      )}
    </Sheet>
  );
}

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { AccountOutput, CodeUse } from '../../../firmware/protocol/grant-account.ts';
import { callAccount } from '../../../firmware/protocol/grant-browser.ts';
import { forgetStations } from '../../../firmware/protocol/grant-browser-session.ts';
import { CodeField, Fault, Form, PasswordField, Sheet, wordsFor } from './controls.tsx';
import { newPasskey } from './new-passkey.ts';
import type { Site } from './page.ts';
import { WaysIn } from './sign-in.tsx';

type Offer = AccountOutput<'lookUpCode'> & { code: string };

const PASSKEY = 'A passkey signs you in with your fingerprint, face or screen lock.';
const WORDS: Record<CodeUse, (offer: Offer) => [title: string, lead: string]> = {
  newAccount: ({ station }) => [`Pair ${station}`, `Then you and your assistants can ask it from anywhere. ${PASSKEY}`],
  join: ({ station, passkeys }) => [
    `Add ${station} to your account`,
    `Go on only if it is your own station. It will accept these passkeys: ${passkeys.join(', ')}.`,
  ],
  newProof: ({ station }) => [
    `Set up your sign-in for ${station}`,
    'It proves that you are the owner, to the app and when you connect an assistant.',
  ],
  claim: ({ station }) => [`Claim ${station}`, 'Choose its password. It starts watching once you have.'],
  trust: ({ station }) => [
    `Use your passkey with ${station}`,
    'It does not know the passkey that you signed in with yet.',
  ],
  signIn: ({ station }) => [`Sign in to add ${station}`, 'This cloud makes no new accounts.'],
};

function Redeem({
  site,
  offer,
  again,
  done,
}: {
  site: Site;
  offer: Offer;
  again(): unknown;
  done(): void;
}): JSX.Element {
  const { use, own, code, station, moves } = offer;
  const makesProof = ['newAccount', 'newProof', 'claim'].includes(use);
  const [byPassword, setByPassword] = useState(makesProof && own && (use === 'claim' || !site.passkeys));
  const [title, lead] = WORDS[use](offer);

  async function redeem({ password }: { password?: string }): Promise<void> {
    const passkey = makesProof && !byPassword ? await newPasskey(station) : undefined;
    await callAccount('redeemCode', { code, passkey, password });
    if (makesProof) await forgetStations();
    done();
  }
  const label = byPassword ? 'Set the password' : 'Create a passkey';
  return (
    <Sheet title={title} lead={lead}>
      {moves && (
        <p class="warning">
          {station} is in another account now. It will leave it, and its assistants and agent keys will be turned off.
        </p>
      )}
      {use !== 'signIn' && (
        <Form label={makesProof ? label : 'Continue'} act={redeem}>
          {byPassword && <PasswordField fresh />}
        </Form>
      )}
      {use === 'newProof' && own && site.passkeys && (
        <Form
          look="plain"
          label={byPassword ? 'Use a passkey' : 'Use a password'}
          act={() => setByPassword(!byPassword)}
        />
      )}
      {use === 'signIn' && <WaysIn site={site} onDone={again} />}
      {use === 'newAccount' && (
        <details>
          <summary>I have an account already</summary>
          <WaysIn site={site} onDone={again} />
        </details>
      )}
    </Sheet>
  );
}

export function Pair({ site }: { site: Site }): JSX.Element | null {
  const [offer, setOffer] = useState<Offer>();
  const [fault, setFault] = useState(location.hash ? undefined : '');
  const [done, setDone] = useState(false);
  const lookUp = async (code = ''): Promise<void> => setOffer({ code, ...(await callAccount('lookUpCode', { code })) });

  useEffect(() => {
    // The code rides after the #, which reaches no log, and it need not stay in the browser's history.
    const code = location.hash.slice(1);
    history.replaceState(null, '', location.pathname);
    if (code) lookUp(code).catch((error) => setFault(wordsFor(error)));
  }, []);

  if (offer && done) {
    return (
      <Sheet title={`${offer.station} is ready`} lead="To connect an assistant, give it this address.">
        <p class="address">{site.origin}/mcp</p>
        <a class="button" href="/sign-in">
          Open Watchful
        </a>
      </Sheet>
    );
  }
  if (offer)
    return (
      <Redeem key={offer.use} site={site} offer={offer} again={() => lookUp(offer.code)} done={() => setDone(true)} />
    );
  if (fault === undefined) return null;
  return (
    <Sheet
      title="Enter your station’s code"
      lead={
        <>
          Get one from the app at home, or run <code>watchful pair</code> on the station’s machine.
        </>
      }
    >
      <Fault message={fault} />
      <Form label="Continue" act={({ code }) => lookUp(code).finally(() => setFault(''))}>
        <CodeField name="code" example="XXXXX-XXXXX" />
      </Form>
    </Sheet>
  );
}

// What the owner can do even while every station is offline, and their passkeys.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { Passkey } from '../../../firmware/protocol/grant.ts';
import type { Account } from '../../../firmware/protocol/grant-account.ts';
import { approve, callAccount, signInPath } from '../../../firmware/protocol/grant-browser.ts';
import { signOut } from '../../../firmware/protocol/grant-browser-session.ts';
import { LEVEL_WORDS } from '../../../firmware/protocol/level-words.ts';
import { Fault, Form, PasswordField, Sheet } from './controls.tsx';
import { newPasskey } from './new-passkey.ts';
import type { Site } from './page.ts';

interface Props {
  account: Account;
  reload(): Promise<void>;
}

const day = (ms: number): string => new Date(ms).toLocaleDateString(undefined, { dateStyle: 'medium' });

function Row({ name, detail, children }: { name: string; detail: string; children?: ComponentChildren }): JSX.Element {
  return (
    <li>
      <span>
        <strong>{name}</strong>
        <small>{detail}</small>
      </span>
      {children}
    </li>
  );
}

function Ending({
  label,
  about,
  warning,
  act,
}: {
  label: string;
  about: string;
  warning: string;
  act(): unknown;
}): JSX.Element {
  return (
    <Form look="small" label={label} about={about} act={() => confirm(`${label} ${about}? ${warning}`) && act()} />
  );
}

function Agents({ account, reload }: Props): JSX.Element {
  const paused = account.stations.length > 0 && account.stations.every((station) => station.paused);
  return (
    <section>
      <h2>Connected agents</h2>
      {paused && <p class="note">All are paused. Resume them in the app.</p>}
      <ul class="group">
        {account.connections.map(({ id, kind, name, level, expiresMs }) => (
          <Row
            key={id}
            name={name}
            detail={`${kind === 'terminal' ? 'Terminal sessions' : LEVEL_WORDS[level].title} · until ${day(expiresMs)}`}
          >
            <Ending
              label="Turn off"
              about={name}
              warning="This is final."
              act={() => callAccount('turnOff', { connection: id }).then(reload)}
            />
          </Row>
        ))}
        {account.connections.length === 0 && (
          <Row name="None yet" detail={`Give an assistant the address ${location.origin}/mcp`} />
        )}
      </ul>
      {!paused && account.connections.length > 0 && (
        <Form look="plain" label="Pause all" act={() => callAccount('pauseAll', {}).then(reload)} />
      )}
    </section>
  );
}

function Stations({ account, reload }: Props): JSX.Element {
  return (
    <section>
      <h2>Stations</h2>
      <ul class="group">
        {account.stations.map(({ id, name, online, sinceMs, own }) => (
          <Row key={id} name={name} detail={online ? 'Online' : `Offline since ${new Date(sinceMs).toLocaleString()}`}>
            {!own && (
              <Ending
                label="Unpair"
                about={name}
                warning="Its assistants and agent keys are turned off."
                act={() => callAccount('unpair', { station: id }).then(reload)}
              />
            )}
          </Row>
        ))}
      </ul>
      <a class="button plain" href="/pair">
        Add a station
      </a>
    </section>
  );
}

function Passkeys({ account, reload }: Props): JSX.Element {
  const [made, setMade] = useState<Passkey>();
  const reachable = account.stations.filter(({ online, own }) => online && (own || account.proof === 'passkey'));
  const lacking = ({ id }: Passkey) => reachable.filter(({ passkeys }) => !passkeys.includes(id));
  const waiting = made ?? account.passkeys.find((passkey) => !passkey.current && lacking(passkey).length > 0);

  async function pin({ id, publicKey, name }: Passkey, password?: string): Promise<void> {
    const action = { type: 'addPasskey', passkey: { id, publicKey, name } } as const;
    const wanted = lacking(action.passkey).map((station) => ({ station: station.id, action }));
    await callAccount('addPasskey', await approve(account, wanted, password));
    setMade(undefined);
    await reload();
  }
  return (
    <section>
      <h2>Passkeys</h2>
      <ul class="group">
        {account.passkeys.map(({ id, name, createdMs, current }) => (
          <Row key={id} name={name} detail={`Made ${day(createdMs)}${current ? ' · in use here' : ''}`}>
            {account.passkeys.length > 1 && (
              <Ending
                label="Remove"
                about={name}
                warning="Browsers that used it are signed out."
                act={() => callAccount('removePasskey', { id }).then(reload)}
              />
            )}
          </Row>
        ))}
      </ul>
      {waiting && (
        <Form label="Approve the new passkey" act={({ password }) => pin(waiting, password)}>
          <p class="note">
            “{waiting.name}” is new to {new Intl.ListFormat('en').format(lacking(waiting).map(({ name }) => name))}.
            Approve it with {account.proof === 'passkey' ? 'a passkey that you had before' : 'the password'}.
          </p>
          {account.proof === 'password' && <PasswordField />}
        </Form>
      )}
      {!made && (
        <Form
          look="plain"
          label="Add a passkey"
          disabled={reachable.length === 0}
          act={async () => setMade(await newPasskey(reachable[0]?.name ?? ''))}
        />
      )}
    </section>
  );
}

export function AccountPage({ site }: { site: Site }): JSX.Element | null {
  const [account, setAccount] = useState<Account>();
  const [fault, setFault] = useState('');
  const reload = (): Promise<void> =>
    callAccount('describeAccount', {}).then(setAccount, ({ code, message }: WatchfulError) =>
      code === 'unauthorized' ? location.replace(signInPath()) : setFault(message),
    );
  useEffect(() => void reload(), []);
  if (!account && !fault) return null;
  return (
    <Sheet title="Your account" lead={<a href="/sign-in">Open the app</a>}>
      <Fault message={fault} />
      {account && <Agents account={account} reload={reload} />}
      {account && <Stations account={account} reload={reload} />}
      {account && site.passkeys && <Passkeys account={account} reload={reload} />}
      <Form look="plain" label="Sign out" act={() => signOut().then(reload)} />
    </Sheet>
  );
}

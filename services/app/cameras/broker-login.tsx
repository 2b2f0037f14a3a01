// A login to the station's broker, for a camera or for Home Assistant.
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import type { BrokerLogin } from '../../../firmware/protocol/requests-nodes.ts';
import { Button } from '../controls/action.tsx';
import { Copyable } from '../controls/copy.tsx';
import { ShownOnce } from '../controls/dialog.tsx';
import { download } from '../controls/download.ts';
import { Switch } from '../controls/fields.tsx';

export function PlainSwitch(): JSX.Element {
  return (
    <Switch
      label="Without encryption"
      name="plain"
      hint="Only if it has no TLS. Others on your network could then read what is sent."
    />
  );
}

/** `into` is what the login is typed into. */
export function LoginShown({ login, into, close }: { login: BrokerLogin; into: string; close(): void }): JSX.Element {
  const { host, port, username, password, certificate } = login;
  return (
    <ShownOnce title={`Enter this in ${into}`} secret="password" close={close}>
      <Copyable label="Broker" text={host} />
      <Copyable label="Port" text={`${port}`} />
      <Copyable label="User name" text={username} />
      <Copyable label="Password" text={password} />
      {certificate && (
        <Button icon={Download} act={() => download('watchful-station.pem', [certificate], 'application/x-pem-file')}>
          Save the station’s certificate
        </Button>
      )}
    </ShownOnce>
  );
}

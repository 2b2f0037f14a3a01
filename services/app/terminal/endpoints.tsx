import { Plus, Server } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Endpoint } from '../../../firmware/protocol/terminal.ts';
import { addressOf } from '../../../firmware/protocol/terminal-words.ts';
import type { Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Field, NameField } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { Section } from '../controls/page.tsx';
import { useSession } from '../session/session.ts';

const SLOW = 'Reaching it…';

function dataOf({ label, host = '', port, username = '', hostKey }: Fields) {
  return { label, host, port, username, hostKey: hostKey?.trim() || undefined };
}

function EndpointFields({ endpoint }: { endpoint?: Endpoint }): JSX.Element {
  const keyHint = endpoint
    ? 'Fill this in only if the machine was reinstalled.'
    : 'Left empty, the key that the machine shows now is pinned.';
  return (
    <>
      <NameField name="label" placeholder="NAS" defaultValue={endpoint?.label} />
      <Field label="Host" name="host" placeholder="192.168.1.20" exact defaultValue={endpoint?.host} />
      <Field label="SSH port" name="port" type="number" min={1} max={65_535} defaultValue={endpoint?.port ?? 22} />
      <Field
        label="User"
        name="username"
        exact
        defaultValue={endpoint?.username}
        hint="An assistant can do all that this user can."
      />
      <Field label="Host key" name="hostKey" placeholder="SHA256:…" exact optional hint={keyHint} />
    </>
  );
}

function EndpointRow({ endpoint }: { endpoint: Endpoint }): JSX.Element {
  const { call } = useSession();
  const { id, label, hostKey } = endpoint;
  const change = (fields: Fields) => call('changeEndpoint', { change: { action: 'update', id, data: dataOf(fields) } });
  const remove = () => call('changeEndpoint', { change: { action: 'delete', id } });
  return (
    <Row
      icon={Server}
      title={label}
      detail={
        <>
          {addressOf(endpoint)}
          <br />
          {hostKey}
        </>
      }
    >
      <AskFirst
        look="small"
        button="Change"
        label="Save"
        about={label}
        title={`Change ${label}`}
        slow={SLOW}
        act={change}
      >
        <EndpointFields endpoint={endpoint} />
      </AskFirst>
      <AskFirst look="small danger" label="Remove" about={label} title={`Remove ${label}?`} act={remove}>
        <p>Its open sessions end. Take the station’s key out of its authorized_keys too.</p>
      </AskFirst>
    </Row>
  );
}

export function Endpoints({ endpoints }: { endpoints: Endpoint[] }): JSX.Element {
  const { call } = useSession();
  const create = (fields: Fields) => call('changeEndpoint', { change: { action: 'create', data: dataOf(fields) } });
  const add = (
    <AskFirst
      look="small"
      icon={Plus}
      button="Add a machine"
      label="Add"
      title="Add a machine"
      slow={SLOW}
      act={create}
    >
      <EndpointFields />
    </AskFirst>
  );
  return (
    <Section
      title="Machines"
      action={add}
      lead={endpoints.length === 0 && 'Add one that the station can reach over SSH.'}
    >
      <List>
        {endpoints.map((endpoint) => (
          <EndpointRow key={endpoint.id} endpoint={endpoint} />
        ))}
      </List>
    </Section>
  );
}

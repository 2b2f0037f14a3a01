import { KeyRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fields } from '../controls/action.tsx';
import { Copyable } from '../controls/copy.tsx';
import { AskFirst, ShownOnce } from '../controls/dialog.tsx';
import { NameField } from '../controls/fields.tsx';
import { Section } from '../controls/page.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { InTheCloud } from '../station/elsewhere.tsx';
import { CameraSwitches, chosenCameras } from './camera-switches.tsx';

export function ConnectAgent(): JSX.Element {
  const { call } = useSession();
  const cloud = useOverview().health?.link.publicUrl;
  const [made, setMade] = useState<{ name: string; key: string }>();
  const create = async (fields: Fields): Promise<void> =>
    setMade(await call('createAgentKey', { name: fields.name ?? '', cameras: chosenCameras(fields) }));
  const address = <Copyable label="MCP address" text={`${cloud}/mcp`} />;
  return (
    <Section title="Connect an assistant">
      {cloud ? (
        <div class="card">
          <p class="soft">
            Add this address to your assistant as a connector. It sends you back here, to choose its cameras and what it
            may do.
          </p>
          {address}
          <div class="spread">
            <small>An agent without a browser takes a key instead.</small>
            <AskFirst
              button="New key"
              look="small"
              icon={KeyRound}
              title="Make an agent key"
              label="Make the key"
              act={create}
            >
              <NameField
                label="What is it for?"
                placeholder="Kitchen speaker"
                hint="It can ask in words for 90 days, and gets no pictures."
              />
              <CameraSwitches />
            </AskFirst>
          </div>
        </div>
      ) : (
        <InTheCloud path="/app/agents">Assistants reach a station through a cloud.</InTheCloud>
      )}
      {made && (
        <ShownOnce title={`The key for ${made.name}`} secret="key" close={() => setMade(undefined)}>
          <Copyable label="Key, to send as a Bearer token" text={made.key} />
          {address}
        </ShownOnce>
      )}
    </Section>
  );
}

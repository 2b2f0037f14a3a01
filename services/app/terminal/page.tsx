import { SquareTerminal } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso/router';
import { terminalPath } from '../../../firmware/protocol/links.ts';
import type { RequestOutput } from '../../../firmware/protocol/requests.ts';
import type { Ask, TerminalSession } from '../../../firmware/protocol/terminal.ts';
import { headlineOf } from '../../../firmware/protocol/terminal-words.ts';
import { Button } from '../controls/action.tsx';
import { Copyable } from '../controls/copy.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Empty, Loaded, Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from '../station/back.ts';
import { dotted } from '../words/counts.ts';
import { Endpoints } from './endpoints.tsx';
import { SessionPage } from './session.tsx';

type Terminals = RequestOutput<'describeTerminals'>;

const EVERY_MS = 2000;

function Waiting({ action, url }: Ask): JSX.Element {
  const { call } = useSession();
  return (
    <Notice tone="warning">
      {headlineOf(action)}.<small>{action.reason}</small>
      <div class="buttons">
        <a class="button small main" href={url}>
          Review
        </a>
        <Button look="small" act={() => call('answerAsk', { ask: action.ask })}>
          Refuse
        </Button>
      </div>
    </Notice>
  );
}

function SessionRow({ sessionId, label, source, agent, reason, createdAt, detail }: TerminalSession): JSX.Element {
  const { stationId, call } = useSession();
  const { times } = useOverview();
  const title = `${label} (${source})`;
  const words = dotted(agent, times.when(Date.parse(createdAt)), reason, detail);
  const verb = detail ? 'Read' : 'Watch';
  return (
    <Row icon={SquareTerminal} tone={detail ? 'plain' : 'good'} title={title} detail={words}>
      {/* That page is loaded afresh, since it has a content policy of its own. */}
      <a class="button small" target="_top" href={terminalPath(stationId, sessionId)} aria-label={`${verb}: ${title}`}>
        {verb}
      </a>
      {!detail && (
        <Button look="small danger" about={title} act={() => call('endTerminal', { sessionId })}>
          End
        </Button>
      )}
    </Row>
  );
}

function Off(): JSX.Element {
  const { call, home } = useSession();
  const turnOn = (
    <Button look="main" act={() => call('switchTerminals', { on: true })}>
      Turn on
    </Button>
  );
  return (
    <Empty icon={SquareTerminal} title="Terminal sessions are off" action={home && turnOn}>
      {home
        ? 'Even when they are on, nothing opens without your approval.'
        : 'Turn them on at home, on the station’s own address.'}
    </Empty>
  );
}

function SetUp({ url, keys, endpoints }: Terminals): JSX.Element {
  const { call } = useSession();
  return (
    <>
      <Endpoints endpoints={endpoints} />
      <Section
        title="The station’s key"
        lead="Put this line in ~/.ssh/authorized_keys on each machine. Its private half is never given to an assistant or the cloud."
        action={
          <AskFirst
            look="small danger"
            label="Replace"
            title="Replace the key?"
            done="The key is replaced"
            act={() => call('replaceTerminalKey', {})}
          >
            <p>Open sessions end, and every machine needs the new line.</p>
          </AskFirst>
        }
      >
        {keys.map(({ publicKey }) => (
          <Copyable key={publicKey} label="Public key" text={publicKey} />
        ))}
      </Section>
      <Section title="Connect an assistant" lead="It has to run on your own computer. It gets no camera by this.">
        {url ? (
          <Copyable label="MCP address for terminals" text={url} />
        ) : (
          <Notice>Pair the station with a cloud first.</Notice>
        )}
      </Section>
    </>
  );
}

function Overview(): JSX.Element {
  const { call } = useSession();
  const terminals = useRequest('describeTerminals', {}, { everyMs: EVERY_MS });
  const turnOff = (
    <AskFirst
      look="small danger"
      label="Turn off"
      title="Turn terminal sessions off?"
      act={() => call('switchTerminals', { on: false })}
    >
      <p>Open sessions end. The key and the machines are kept.</p>
    </AskFirst>
  );
  return (
    <Page
      title="Terminal"
      back={TO_STATION}
      lead="An assistant can look after a machine in your home, such as a NAS, while you watch."
      action={terminals.data?.on && turnOff}
    >
      <Loaded from={terminals}>
        {(state) => (
          <>
            {!state.on && <Off />}
            {state.asks.map((ask) => (
              <Waiting key={ask.url} {...ask} />
            ))}
            {(state.on || state.sessions.length > 0) && (
              <Section title="Sessions" lead={state.sessions.length === 0 && 'None is open.'}>
                <List>
                  {state.sessions
                    .toReversed()
                    .sort((a, b) => Number(!!a.detail) - Number(!!b.detail))
                    .map((session) => (
                      <SessionRow key={session.sessionId} {...session} />
                    ))}
                </List>
              </Section>
            )}
            {state.on && <SetUp {...state} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function TerminalPage(): JSX.Element {
  const { id } = useLocation().query;
  return id ? <SessionPage key={id} sessionId={id} /> : <Overview />;
}

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { approve, postJson } from '../../../firmware/protocol/grant-browser.ts';
import { terminalPath } from '../../../firmware/protocol/links.ts';
import type { AskResult } from '../../../firmware/protocol/requests-terminal.ts';
import type { AskedAction } from '../../../firmware/protocol/terminal.ts';
import { addressOf, headlineOf } from '../../../firmware/protocol/terminal-words.ts';
import { Form, PasswordField, Sheet } from './controls.tsx';
import type { SignView } from './page.ts';

const LEADS: Record<AskedAction['type'], string> = {
  openTerminal: 'It can then do all that this user can. You can watch the session, and end it at any time.',
  createEndpoint: 'Assistants can then ask for terminals on it. You approve each one.',
  updateEndpoint: 'Terminals will then open as shown here.',
  deleteEndpoint: 'Its open sessions will end.',
};

/** All that the passkey will sign. */
function factsOf({ type, agent, endpoint, before, reason }: AskedAction, station: string): [string, string][] {
  const was = (now = '', earlier = ''): string =>
    before && earlier !== now ? `${now} (was ${earlier || 'empty'})` : now;
  const hostKey = endpoint.hostKey ?? 'The key that it shows once you approve';
  const facts: [string, string][] = [
    ['Who asks', `Agent · ${agent}`],
    ['Why, in its own words', reason ?? ''],
    ['Machine', was(endpoint.label, before?.label)],
    ['Signs in as', was(addressOf(endpoint), before && addressOf(before))],
    ['Description', was(endpoint.description, before?.description)],
    ['Host key', type === 'createEndpoint' || type === 'updateEndpoint' ? was(hostKey, before?.hostKey) : ''],
    ['From the station', station],
  ];
  return facts.filter(([, value]) => value);
}

function useSecondsLeft(leftMs: number): number {
  const [endMs] = useState(() => Date.now() + leftMs);
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.floor((endMs - nowMs) / 1000));
}

function Outcome({ view: { action, station }, result }: { view: SignView; result: AskResult }): JSX.Element {
  const { session, endpoint } = result;
  if (session) {
    return (
      <Sheet title={`The terminal on ${session.label} is open`}>
        <a class="button" href={terminalPath(station.id, session.sessionId)}>
          Watch it
        </a>
      </Sheet>
    );
  }
  if (!endpoint) return <Sheet title="You refused" lead={`${action.agent} has been told. You can close this page.`} />;
  if (action.type === 'deleteEndpoint') return <Sheet title={`${endpoint.label} is removed`} />;
  return (
    <Sheet title={`${endpoint.label} is saved`} lead="From now on it has to show this host key.">
      <p class="address">{endpoint.hostKey}</p>
    </Sheet>
  );
}

export function Sign({ view }: { view: SignView }): JSX.Element {
  const { action, station, proof } = view;
  const [result, setResult] = useState<AskResult>();
  const [sent, setSent] = useState(false);
  const seconds = useSecondsLeft(view.leftMs);
  const answer = async (approved?: unknown): Promise<void> =>
    setResult(await postJson(location.pathname, { approved }));

  async function allow({ password }: { password?: string }): Promise<void> {
    const approved = await approve({ stations: [station] }, [{ station: station.id, action }], password);
    setSent(true);
    await answer(approved);
  }

  if (result) return <Outcome view={view} result={result} />;
  if (seconds === 0 && !sent) return <Sheet title="This request has lapsed" lead={`${action.agent} can ask again.`} />;
  return (
    <Sheet title={headlineOf(action)} lead={LEADS[action.type]}>
      <dl class="group">
        {factsOf(action, station.name).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {action.before && action.before.hostKey !== action.endpoint.hostKey && (
        <p class="warning">This replaces the pinned host key. Go on only if the machine was moved or reinstalled.</p>
      )}
      <Form label={proof === 'passkey' ? 'Approve with your passkey' : 'Approve'} act={allow}>
        {proof === 'password' && <PasswordField />}
      </Form>
      <Form look="plain" label="Refuse" act={() => answer()} />
      <p class="aside" role="timer">
        It lapses in {seconds} s.
      </p>
    </Sheet>
  );
}

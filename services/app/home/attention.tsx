import type { JSX } from 'preact';
import { Button } from '../controls/action.tsx';
import { Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { counted, listed } from '../words/counts.ts';

/** What has gone wrong on the station. */
export function Troubles(): JSX.Element {
  const { call } = useSession();
  const { health, times } = useOverview();
  const dismiss = (id: string): JSX.Element => (
    <Button look="small" act={() => call('dismissTrouble', { id })}>
      Dismiss
    </Button>
  );
  return (
    <>
      {health?.troubles.map(({ id, text, atMs }) => (
        <Notice key={id} tone="warning" action={dismiss(id)}>
          {text} <small>{times.when(atMs)}</small>
        </Notice>
      ))}
      {health?.clockIsSure === false && (
        <Notice tone="warning">
          The station has not learnt the time since it started. Times will be corrected once it has.
        </Notice>
      )}
      {health?.link.problem && !health.link.online && (
        <Notice tone="warning">Alerts are not reaching phones. {health.link.problem}</Notice>
      )}
    </>
  );
}

/** What waits for the owner. */
export function Attention(): JSX.Element {
  const access = useRequest('describeAccess', {}).data;
  const waiting = useRequest('listNodes', {}, { everyMs: 15_000 }).data?.waiting ?? [];
  const ending = access?.devices.filter(({ endsSoon }) => endsSoon).map(({ name }) => name) ?? [];
  const link = (words: string, href: string): JSX.Element => (
    <a class="button small" href={href}>
      {words}
    </a>
  );
  return (
    <div class="banners">
      <Troubles />
      {waiting.length > 0 && (
        <Notice action={link('Review', '/app/cameras/add')}>
          {counted(waiting.length, 'camera node wants', 'camera nodes want')} to join.
        </Notice>
      )}
      {ending.length > 0 && (
        <Notice tone="warning" action={link('Renew', '/app/agents')}>
          Access for {listed(ending)} ends within a week.
        </Notice>
      )}
      {access?.paused && <Notice action={link('Agents', '/app/agents')}>All agents are paused.</Notice>}
    </div>
  );
}

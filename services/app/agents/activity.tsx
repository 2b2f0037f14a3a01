import { Ban, Check, type LucideIcon, ScrollText, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import type { ActivityEntry } from '../../../firmware/protocol/requests-access.ts';
import { Chips } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { More } from '../controls/more.tsx';
import { Page } from '../controls/page.tsx';
import { Loaded, type Tone } from '../controls/states.tsx';
import { useQuery } from '../frame/query.ts';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { capitalised, counted, dotted } from '../words/counts.ts';

const OUTCOMES: Record<ActivityEntry['outcome'], [LucideIcon, Tone]> = {
  done: [Check, 'good'],
  refused: [Ban, 'fault'],
  failed: [TriangleAlert, 'warning'],
};

function Entry({
  entry: { request, subject, label, atMs, outcome, reason, count },
}: {
  entry: ActivityEntry;
}): JSX.Element {
  const overview = useOverview();
  const [icon, tone] = OUTCOMES[outcome];
  const what = capitalised(request.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  const title =
    request === 'ask' && subject
      ? `“${subject}”`
      : [what, cameraName(overview, subject) || subject].filter(Boolean).join(': ');
  const fate =
    outcome !== 'done' && `${capitalised(outcome)}${count > 1 ? ` ${counted(count, 'time')}` : ''}: ${reason}`;
  return <Row icon={icon} tone={tone} title={title} detail={dotted(label, overview.times.when(atMs), fate)} />;
}

/** `who` is a device's id, "all", or empty for the agents. */
function Entries({ who, before }: { who: string; before?: number }): JSX.Element {
  const filter = who === 'all' ? {} : who ? { device: who } : { agents: true };
  return (
    <Loaded from={useRequest('listActivity', { ...filter, before, limit: 50 })} inList>
      {({ entries, more }) => (
        <>
          {entries.map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
          {entries.length === 0 && <Row icon={ScrollText} tone="plain" title="Nothing has been asked yet" />}
          {more && <More>{() => <Entries who={who} before={entries.at(-1)?.id} />}</More>}
        </>
      )}
    </Loaded>
  );
}

export function Activity(): JSX.Element {
  const [{ who = '' }, change] = useQuery();
  const agents =
    useRequest('describeAccess', {}).data?.devices.filter(
      ({ level, kind }) => level !== 'owner' || kind === 'terminal',
    ) ?? [];
  const options = agents.map(({ id, name }): [string, string] => [id, name]);
  return (
    <Page title="Activity" back={['Agents', '/app/agents']}>
      <div class="filters">
        <Chips
          label="Whose"
          value={who}
          onChange={(who) => change({ who })}
          options={[['', 'All agents'], ['all', 'Everyone'], ...options]}
        />
        <List>
          <Entries key={who} who={who} />
        </List>
      </div>
    </Page>
  );
}

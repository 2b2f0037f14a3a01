import { Search as SearchIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Answer, AnswerMoment } from '../../../firmware/protocol/answer.ts';
import type { Moment } from '../../../firmware/protocol/history.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import type { RequestInput } from '../../../firmware/protocol/requests.ts';
import { Chips } from '../controls/fields.tsx';
import { List } from '../controls/list.tsx';
import { More } from '../controls/more.tsx';
import { Page } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { useQuery } from '../frame/query.ts';
import { Said } from '../home/answer.tsx';
import { useRequest } from '../session/loading.ts';
import { cameraChoices, type Overview, useOverview } from '../session/overview.ts';
import { listed } from '../words/counts.ts';
import { duration } from '../words/times.ts';
import { MomentRow } from './rows.tsx';

const DAY_MS = 86_400_000;
const PERIODS: [days: string, words: string][] = [
  ['', 'Any time'],
  ['1', 'Today'],
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
];

type Wanted = RequestInput<'findMoments'>;

function asMoment({ everyCamera }: Overview, found: AnswerMoment): Moment {
  return {
    ...found,
    ...{ fromMs: Date.parse(found.from), toMs: Date.parse(found.to) },
    ...{ hasPicture: found.picture_available, hasClip: found.clip_available },
    camera: everyCamera.find(({ name }) => name === found.camera)?.id ?? found.camera,
  };
}

function Found({ wanted, moments, next }: { wanted: Wanted; moments: AnswerMoment[]; next?: string }): JSX.Element {
  const overview = useOverview();
  return (
    <>
      {moments.map((found) => (
        <MomentRow key={found.id} moment={asMoment(overview, found)} />
      ))}
      {next && <More key={next}>{() => <NextPage wanted={{ ...wanted, cursor: next }} />}</More>}
    </>
  );
}

function NextPage({ wanted }: { wanted: Wanted }): JSX.Element {
  return (
    <Loaded from={useRequest('findMoments', wanted, { once: true })} inList>
      {({ moments, next_cursor: next }) => <Found wanted={wanted} moments={moments} next={next} />}
    </Loaded>
  );
}

/** The answer's own words list the moments, which the page does better. So they give way to its verdict and its gaps. */
function Summary({ answer }: { answer: Answer }): JSX.Element {
  if (answer.moments.length === 0) return <Said answer={answer} />;
  const blind = [...Map.groupBy(answer.gaps, ({ camera }) => camera)].map(([camera, gaps]) => {
    return `${camera} for at least ${duration(gaps.reduce((ms, { from, to }) => ms + Date.parse(to) - Date.parse(from), 0))}`;
  });
  const verdict =
    answer.count === undefined
      ? 'The latest come first. Choose a subject or a period for a count.'
      : answer.text.split('\n')[0];
  const lines = [verdict, blind.length > 0 ? `Not watched: ${listed(blind)}.` : ''];
  return <Said answer={{ ...answer, text: lines.join('\n') }} />;
}

export function Search(): JSX.Element {
  const { times, taught, everyCamera } = useOverview();
  const [{ q: subject = '', cam = '', days = '' }, change] = useQuery();
  const firstDay = Number(days) > 0 && times.spanOf(times.date(times.nowMs - (Number(days) - 1) * DAY_MS));
  const wanted = {
    subject: subject || undefined,
    camera: cam || undefined,
    from: firstDay ? new Date(firstDay.fromMs).toISOString() : undefined,
    limit: 30,
    // A count of everything would read the whole history each time that this page opens.
    count: Boolean(firstDay || subject),
  };
  const found = useRequest('findMoments', wanted);
  const subjects: [string, string][] = [
    ['', 'Everything'],
    ['person', 'People'],
    ...taught.map(({ name }): [string, string] => [name, name]),
    ['dog', 'Dogs'],
    ['cat', 'Cats'],
    ['car', 'Cars'],
    ['fall', 'Falls'],
  ];
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    change({ q: String(new FormData(event.currentTarget as HTMLFormElement).get('q')).trim() });
  }
  return (
    <Page title="Search" back={['History', '/app/history']}>
      <div class="filters">
        <form class="search" onSubmit={submit}>
          <SearchIcon />
          <input
            key={subject}
            type="search"
            name="q"
            aria-label="What to look for"
            placeholder="A person, a pet, a thing…"
            defaultValue={subject}
            maxLength={LIMITS.nameCharacters}
          />
        </form>
        <Chips label="What" value={subject} onChange={(q) => change({ q })} options={subjects} />
        <Chips label="Camera" value={cam} onChange={(cam) => change({ cam })} options={cameraChoices(everyCamera)} />
        <Chips label="Period" value={days} onChange={(days) => change({ days })} options={PERIODS} />
      </div>
      <Loaded from={found} label="Looking">
        {(answer) => (
          <>
            <div class="card quiet" role="status">
              <Summary answer={answer} />
            </div>
            <List>
              <Found wanted={wanted} moments={answer.moments} next={answer.next_cursor} />
            </List>
          </>
        )}
      </Loaded>
    </Page>
  );
}

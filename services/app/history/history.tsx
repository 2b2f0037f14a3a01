import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Span } from '../../../firmware/protocol/history.ts';
import { holesIn } from '../../../firmware/protocol/spans.ts';
import { NoCameras } from '../cameras/tiles.tsx';
import { Button } from '../controls/action.tsx';
import { Chips } from '../controls/fields.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { useQuery } from '../frame/query.ts';
import { useLoading } from '../session/loading.ts';
import { cameraChoices, type Overview, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { KINDS, type Kind } from '../words/moments.ts';
import { type Day, loadDay } from './day.ts';
import { DayList } from './day-list.tsx';
import { DayPicker } from './day-picker.tsx';
import { DeleteHistory, ExportHistory } from './delete-export.tsx';
import { type Lane, Timeline } from './timeline.tsx';
import { Visitors } from './visitors.tsx';

const TODAY_EVERY_MS = 15_000;
/** A finger is wider than a mark, so the list begins this long after the time that was tapped. */
const FINGER_MS = 20 * 60_000;

/** A camera that was removed has a lane only on the days that it watched. */
function lanesOf({ everyCamera }: Overview, past: Span, { moments, coverage }: Day): Lane[] {
  return everyCamera.flatMap((camera) => {
    const watched = coverage.filter((span) => span.camera === camera.id);
    const seen = moments.filter((moment) => moment.camera === camera.id);
    return camera.setup || watched.length + seen.length > 0
      ? [{ camera, moments: seen, gaps: holesIn(watched, past) }]
      : [];
  });
}

export function History(): JSX.Element {
  const { call } = useSession();
  const overview = useOverview();
  const { times, everyCamera } = overview;
  const [{ day: date, cam = '', kind = '', until }, change] = useQuery();
  const list = useRef<HTMLDivElement>(null);
  const day = times.spanOf(date);
  const isToday = day.toMs > times.nowMs;
  // Gaps end where the present stood when it was loaded. What came after is not known to be one.
  const past = { ...day, toMs: Math.min(day.toMs, times.nowMs) };
  const loaded = useLoading(`${day.fromMs}`, async () => ({ ...(await loadDay(call, day)), past }), {
    everyMs: isToday ? TODAY_EVERY_MS : undefined,
  });
  const lanes = loaded.data && lanesOf(overview, loaded.data.past, loaded.data);
  const chosen = lanes?.filter(({ camera }) => !cam || camera.id === cam) ?? [];
  const search = (
    <a class="button small" href="/app/history/search">
      <Search />
      Search
    </a>
  );
  if (everyCamera.length === 0) {
    return (
      <Page title="History">
        <NoCameras />
      </Page>
    );
  }
  function pick(camera: string, atMs?: number): void {
    change({ cam: camera, until: atMs ? `${Math.round(atMs + FINGER_MS)}` : '' });
    // On a phone the list is far below the lanes.
    if ((list.current?.getBoundingClientRect().top ?? 0) > innerHeight / 2)
      list.current?.scrollIntoView({ behavior: 'smooth' });
  }
  return (
    <Page title="History" action={search} wide>
      <div class="columns even">
        <div class="stack">
          <div class="card">
            <DayPicker day={day} onChange={(date) => change({ day: date, until: '' })} />
            <Loaded from={{ ...loaded, data: lanes }}>
              {(all) => <Timeline day={day} lanes={all} onPick={pick} />}
            </Loaded>
          </div>
          {chosen.length > 0 && <Visitors day={day} lanes={chosen} />}
          <div class="buttons start">
            <ExportHistory />
            <DeleteHistory day={day} camera={cam} />
          </div>
        </div>
        <div ref={list}>
          <Section
            title={until ? `Moments before ${times.clock(Math.min(Number(until) || 0, past.toMs))}` : 'Moments'}
            action={
              until && (
                <Button look="small" act={() => change({ until: '' })}>
                  Whole day
                </Button>
              )
            }
          >
            <Chips
              label="Camera"
              value={cam}
              onChange={(cam) => change({ cam })}
              options={cameraChoices((lanes ?? []).map(({ camera }) => camera))}
            />
            <Chips
              label="What"
              value={kind}
              onChange={(kind) => change({ kind })}
              options={[['', 'Everything'], ...Object.entries(KINDS)]}
            />
            {chosen.length > 0 && (
              <DayList
                key={[day.fromMs, cam, kind, until].join()}
                lanes={chosen}
                kind={kind in KINDS ? (kind as Kind) : undefined}
                untilMs={Number(until) || day.toMs}
              />
            )}
          </Section>
        </div>
      </div>
    </Page>
  );
}

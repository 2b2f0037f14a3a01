// The page that a moment's link opens.
import { EyeOff, SearchX, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Moment } from '../../../firmware/protocol/history.ts';
import { livePath } from '../../../firmware/protocol/links.ts';
import { findCamera, NoSuchCamera } from '../cameras/chosen.tsx';
import { Facts, List } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { useQuery, withQuery } from '../frame/query.ts';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { AlertList } from '../watching/alert-list.tsx';
import { momentTitle, stayOf } from '../words/moments.ts';
import { MomentActions } from './moment-actions.tsx';
import { MomentViewer } from './moment-viewer.tsx';
import { MomentRow } from './rows.tsx';

const AROUND_MS = 5 * 60_000;
const MOST_NEARBY = 6;
const REFRESH_MS = 10_000;
const LATEST_S = 8e12;

/** A link gives the second in which a moment began, or in which an alert was raised during one. */
function meantBy(atMs: number, moments: Moment[]): Moment | undefined {
  const during = moments.filter(({ fromMs, toMs }) => fromMs < atMs + 1000 && toMs >= atMs);
  return during.find(({ fromMs }) => fromMs >= atMs) ?? during.find(({ label }) => label === 'person') ?? during[0];
}

function Details({ moment, leaveTo }: { moment: Moment; leaveTo: string }): JSX.Element {
  const overview = useOverview();
  const { times, alerts } = overview;
  const raised = alerts.filter((alert) => alert.moment === moment.id);
  const facts = {
    Camera: cameraName(overview, moment.camera),
    When: `${times.day(moment.fromMs)}, ${times.clock(moment.fromMs)}`,
    'In view': stayOf(moment),
    'A model saw': moment.description,
  };
  return (
    <>
      <MomentViewer key={moment.id} moment={moment} />
      <div class="card">
        <Facts facts={facts} />
      </div>
      {raised.length > 0 && <AlertList alerts={raised} />}
      <MomentActions moment={moment} leaveTo={leaveTo} />
    </>
  );
}

export function MomentPage(): JSX.Element {
  const overview = useOverview();
  const { times, station } = overview;
  const [{ t = '', cam, m: id }] = useQuery();
  const camera = findCamera(overview, cam);
  const atMs = Math.abs(Number(t)) < LATEST_S ? Number(t) * 1000 : 0;
  const around = camera && { camera: camera.id, fromMs: atMs - AROUND_MS, toMs: atMs + AROUND_MS };
  const loaded = useRequest('timeline', around, { everyMs: REFRESH_MS });
  if (!camera) return <NoSuchCamera />;
  const moments = loaded.data?.moments ?? [];
  const moment = id ? moments.find((other) => other.id === id) : meantBy(atMs, moments);
  const nearby = moments
    .filter((other) => other !== moment)
    .sort((a, b) => Math.abs(a.fromMs - atMs) - Math.abs(b.fromMs - atMs))
    .slice(0, MOST_NEARBY)
    .sort((a, b) => b.fromMs - a.fromMs);
  const history = withQuery('/app/history', { day: times.date(atMs) });
  const live = camera.setup && (
    <a class="button small" href={livePath(station.id, camera.id)}>
      <Video />
      Watch live
    </a>
  );
  return (
    <Page title={moment ? momentTitle(moment) : camera.name} back={['History', history]} action={live}>
      <Loaded from={loaded}>
        {({ coverage }) =>
          moment ? (
            <Details moment={moment} leaveTo={history} />
          ) : coverage.some(({ fromMs, toMs }) => fromMs <= atMs + 1000 && atMs + 1000 < toMs) ? (
            <Empty icon={SearchX} title={`No moment is on record at ${times.when(atMs)}`}>
              The camera was being watched then.
            </Empty>
          ) : (
            <Empty icon={EyeOff} title={`There is no record of ${times.when(atMs)}`}>
              The camera was not being watched, or that time has been deleted.
            </Empty>
          )
        }
      </Loaded>
      {nearby.length > 0 && (
        <Section title="Around that time">
          <List>
            {nearby.map((other) => (
              <MomentRow key={other.id} moment={other} />
            ))}
          </List>
        </Section>
      )}
    </Page>
  );
}

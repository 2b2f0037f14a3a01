import { Compass } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { Activity } from '../agents/activity.tsx';
import { Agents } from '../agents/agents.tsx';
import { AddCamera } from '../cameras/add.tsx';
import { Areas } from '../cameras/areas.tsx';
import { Cameras } from '../cameras/cameras.tsx';
import { forCamera } from '../cameras/chosen.tsx';
import { Live } from '../cameras/live.tsx';
import { CameraSettings } from '../cameras/settings.tsx';
import { Page } from '../controls/page.tsx';
import { Empty } from '../controls/states.tsx';
import { History } from '../history/history.tsx';
import { MomentPage } from '../history/moment.tsx';
import { Search } from '../history/search.tsx';
import { Home } from '../home/home.tsx';
import { Backup } from '../station/backup.tsx';
import { Cloud } from '../station/cloud.tsx';
import { HomeAssistant } from '../station/home-assistant.tsx';
import { LanguageModel } from '../station/language-model.tsx';
import { Reset } from '../station/reset.tsx';
import { Station } from '../station/station.tsx';
import { Storage } from '../station/storage.tsx';
import { Updates } from '../station/updates.tsx';
import { WaysIn } from '../station/ways-in.tsx';
import { Lessons } from '../teaching/lessons.tsx';
import { Teach } from '../teaching/teach.tsx';
import { Alerts } from '../watching/alerts.tsx';
import { Watching } from '../watching/watching.tsx';
import { lazyPage } from './lazy-page.tsx';

/** Every page, by its path under /app. What a page is about is in the query. */
const PAGES: Record<string, FunctionComponent> = {
  '': Home,
  history: History,
  'history/search': Search,
  v: MomentPage,
  cameras: Cameras,
  'cameras/add': AddCamera,
  live: forCamera(Live),
  'cameras/settings': forCamera(CameraSettings),
  'cameras/areas': forCamera(Areas),
  teach: Lessons,
  'teach/picture': Teach,
  watching: Watching,
  alerts: Alerts,
  agents: Agents,
  activity: Activity,
  station: Station,
  'station/storage': Storage,
  'station/backup': Backup,
  'station/updates': Updates,
  'station/sign-in': WaysIn,
  'station/cloud': Cloud,
  'station/home-assistant': HomeAssistant,
  'station/language-model': LanguageModel,
  'station/reset': Reset,
  terminal: lazyPage(() => import('../terminal/page.tsx').then(({ TerminalPage }) => TerminalPage)),
};

function NoSuchPage(): JSX.Element {
  const home = (
    <a class="button main" href="/app">
      Go to Home
    </a>
  );
  return (
    <Page title="No such page">
      <Empty icon={Compass} title="This address leads nowhere" action={home} />
    </Page>
  );
}

export function CurrentPage(): JSX.Element {
  const { path } = useLocation();
  // The station in a moment's or a camera's link was chosen when the app loaded.
  const name = path.replace(/^\/app\/?/, '').replace(/^(v|live|terminal)\/.*/, '$1');
  const Current = (Object.hasOwn(PAGES, name) && PAGES[name]) || NoSuchPage;
  useLayoutEffect(() => void scrollTo(0, 0), [path]);
  return <Current />;
}

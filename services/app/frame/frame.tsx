// What surrounds every page: the tabs, word of a fall, and word that the station cannot be reached.
import { Bell, Bot, Cctv, History, House, type LucideIcon, Settings } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso/router';
import { Brand } from '../../../firmware/protocol/page-brand.tsx';
import { Sheet } from '../controls/page.tsx';
import { Loaded, Notice } from '../controls/states.tsx';
import { Toasts } from '../controls/toast.tsx';
import { useLoading } from '../session/loading.ts';
import { loadOverview, type Overview, OverviewContext, unreachedOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { needsSetup, SETUP_PATH, Setup } from '../setup/setup.tsx';
import { FallBanners } from './fall-banners.tsx';
import { CurrentPage } from './pages.tsx';

const OVERVIEW_EVERY_MS = 5000;

/** Each tab, and the first part of the paths of the pages that belong to it. */
const TABS: [label: string, icon: LucideIcon, ...parts: string[]][] = [
  ['Home', House, ''],
  ['History', History, 'history', 'v'],
  ['Cameras', Cctv, 'cameras', 'live', 'teach'],
  ['Watching', Bell, 'watching', 'alerts'],
  ['Agents', Bot, 'agents', 'activity'],
  ['Station', Settings, 'station', 'terminal'],
];

function Tabs(): JSX.Element {
  const here = useLocation().path.split('/')[2] ?? '';
  return (
    <nav class="tabs" aria-label="Watchful">
      <Brand />
      {TABS.map(([label, Icon, ...parts]) => (
        <a key={label} href={parts[0] ? `/app/${parts[0]}` : '/app'} aria-current={parts.includes(here) && 'page'}>
          <Icon />
          {label}
        </a>
      ))}
    </nav>
  );
}

export function Frame(): JSX.Element {
  const { call, stationId, account } = useSession();
  const { path } = useLocation();
  const { data, error } = useLoading('overview', () => loadOverview(call), { everyMs: OVERVIEW_EVERY_MS });
  const recorded = account?.stations.find(({ id }) => id === stationId);
  const known = data ?? (error && recorded && unreachedOverview(recorded));
  if (!known) {
    return (
      <Sheet title={error ? 'The station is not answering' : 'Opening your station'}>
        <Loaded from={{ error }}>{() => null}</Loaded>
      </Sheet>
    );
  }
  const overview: Overview = error ? { ...known, watching: [], reached: false } : known;
  const isSetup = path === SETUP_PATH || (path === '/app' && needsSetup(overview));
  return (
    <OverviewContext.Provider value={overview}>
      {isSetup ? (
        <Setup />
      ) : (
        <div class="frame">
          <Tabs />
          <main>
            <div class="banners">
              {error && (
                <Notice tone="fault">
                  <strong>{navigator.onLine ? error.message : 'This device is offline.'}</strong>{' '}
                  {data && `This is how things stood at ${data.times.clock(data.times.nowMs)}.`}
                </Notice>
              )}
              <FallBanners />
            </div>
            <CurrentPage />
          </main>
        </div>
      )}
      <Toasts />
    </OverviewContext.Provider>
  );
}

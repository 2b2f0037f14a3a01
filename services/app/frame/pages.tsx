import { Compass } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { Page } from '../controls/page.tsx';
import { Empty } from '../controls/states.tsx';
import { Home } from '../home/home.tsx';

/** Every page, by its path under /app. What a page is about is in the query. */
const PAGES: Record<string, FunctionComponent> = {
  '': Home,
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
  const name = path.replace(/^\/app\/?/, '').replace(/^(v|live)\/.*/, '$1');
  const Current = (Object.hasOwn(PAGES, name) && PAGES[name]) || NoSuchPage;
  useLayoutEffect(() => void scrollTo(0, 0), [path]);
  return <Current />;
}

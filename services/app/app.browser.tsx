import { type JSX, render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { INVITATION_PATH } from '../../firmware/protocol/push-paths.ts';
import { Button } from './controls/action.tsx';
import { Sheet } from './controls/page.tsx';
import { Frame } from './frame/frame.tsx';
import { connect } from './session/connect.ts';
import { SessionContext } from './session/session.ts';
import { SignIn } from './session/sign-in.tsx';
import type { Site } from './site.ts';
import { Join } from './watching/join.tsx';
import { followSubscription } from './watching/push.ts';

const site: Site = JSON.parse(document.getElementById('site')?.textContent ?? '');

async function firstPage(): Promise<JSX.Element | null> {
  if (location.pathname === INVITATION_PATH) return <Join />;
  const way = await connect(site);
  if ('signIn' in way) return way.signIn === 'leaving' ? null : <SignIn status={way.signIn} done={start} />;
  if ('problem' in way) {
    return (
      <Sheet title="No station here" lead={way.problem}>
        <a class="button main" href="/pair">
          Pair a station
        </a>
        <a class="button" href="/account">
          Your account
        </a>
      </Sheet>
    );
  }
  return (
    <SessionContext.Provider value={way}>
      <LocationProvider scope="/app">
        <Frame />
      </LocationProvider>
    </SessionContext.Provider>
  );
}

async function start(): Promise<void> {
  const page = await firstPage().catch((error: Error) => (
    <Sheet title="Watchful cannot be opened" lead={error.message}>
      <Button look="main" act={start}>
        Try again
      </Button>
    </Sheet>
  ));
  render(page, document.body);
}

void start();
// If this fails, it is tried again at the next start.
followSubscription().catch(() => {});
// A station's own certificate allows no service worker. Only push and the offline page need one.
navigator.serviceWorker?.register('/app/service-worker.js', { scope: '/app' }).catch(() => {});

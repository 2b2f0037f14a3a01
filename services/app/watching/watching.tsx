import type { JSX } from 'preact';
import { Page, Section } from '../controls/page.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { RecentAlerts } from './alert-list.tsx';
import { Household, OwnAlerts } from './receivers.tsx';
import { StandingRequests } from './standing.tsx';

export function Watching(): JSX.Element {
  const { account } = useSession();
  const { health } = useOverview();
  return (
    <Page title="Watching">
      {health && <StandingRequests />}
      <Section title="Notifications">
        <OwnAlerts />
      </Section>
      {account && <Household />}
      {health && <RecentAlerts />}
    </Page>
  );
}

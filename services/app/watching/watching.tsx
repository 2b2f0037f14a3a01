import type { JSX } from 'preact';
import { Page, Section } from '../controls/page.tsx';
import { useOverview } from '../session/overview.ts';
import { RecentAlerts } from './alert-list.tsx';
import { Household, OwnAlerts, useIsPushHere } from './receivers.tsx';
import { StandingRequests } from './standing.tsx';

export function Watching(): JSX.Element {
  const isPushHere = useIsPushHere();
  const { health } = useOverview();
  return (
    <Page title="Watching">
      {health && <StandingRequests />}
      <Section title="Notifications">
        <OwnAlerts />
      </Section>
      {isPushHere && <Household />}
      {health && <RecentAlerts />}
    </Page>
  );
}

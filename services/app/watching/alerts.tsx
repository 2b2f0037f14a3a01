import type { JSX } from 'preact';
import { List } from '../controls/list.tsx';
import { More } from '../controls/more.tsx';
import { Page } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { AlertList, AlertRow } from './alert-list.tsx';

const PAGE = 50;

function AlertsBefore({ beforeMs }: { beforeMs?: number }): JSX.Element {
  return (
    <Loaded from={useRequest('recentAlerts', { beforeMs, limit: PAGE })} inList>
      {({ alerts }) => (
        <>
          {alerts.map((alert) => (
            <AlertRow key={alert.id} alert={alert} inFull />
          ))}
          {alerts.length === PAGE && <More>{() => <AlertsBefore beforeMs={alerts.at(-1)?.atMs} />}</More>}
        </>
      )}
    </Loaded>
  );
}

export function Alerts(): JSX.Element {
  const { alerts, reached } = useOverview();
  return (
    <Page title="Alerts" back={['Watching', '/app/watching']}>
      {alerts.length === 0 && reached ? (
        <AlertList alerts={[]} />
      ) : (
        <List>
          <AlertsBefore />
        </List>
      )}
    </Page>
  );
}

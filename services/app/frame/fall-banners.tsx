import type { JSX } from 'preact';
import { livePath } from '../../../firmware/protocol/links.ts';
import { Button } from '../controls/action.tsx';
import { Notice } from '../controls/states.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { awaitsAcknowledgement } from '../watching/alert-list.tsx';

const SHOWN_FOR_MS = 24 * 3_600_000;
const MOST_SHOWN = 2;

/** A fall stays on top of every page until someone acknowledges it. */
export function FallBanners(): JSX.Element {
  const { call } = useSession();
  const { alerts, times, station } = useOverview();
  const falls = alerts.filter((alert) => awaitsAcknowledgement(alert) && times.nowMs - alert.atMs < SHOWN_FOR_MS);
  return (
    <>
      {falls.slice(0, MOST_SHOWN).map(({ id, headline, atMs, camera, resolvedMs }) => (
        <Notice key={id} tone="fault">
          <strong>{headline}</strong>
          <p>
            {times.when(atMs)}. {resolvedMs ? `Seen to get up at ${times.clock(resolvedMs)}.` : 'Not seen to get up.'}
          </p>
          <div class="buttons start">
            <Button
              look="small main"
              act={() => call('acknowledgeAlert', { id })}
              done="Acknowledged. It will not be repeated."
            >
              I’m on it
            </Button>
            {camera && (
              <a class="button small" href={livePath(station.id, camera)}>
                Watch live
              </a>
            )}
          </div>
        </Notice>
      ))}
    </>
  );
}

// The first run, once the station is claimed: its name, its cameras, and a cloud if one is wanted.
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { CameraFinder } from '../cameras/add.tsx';
import { type Fields, Form } from '../controls/action.tsx';
import { Sheet } from '../controls/page.tsx';
import { withQuery } from '../frame/query.ts';
import { type Overview, trustedCloud, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { Restore } from '../station/backup.tsx';
import { CloudLink, WHY_A_CLOUD } from '../station/cloud.tsx';
import { deviceTimeZone, NamingFields } from '../station/naming.tsx';
import { OwnAlerts, useIsPushHere } from '../watching/receivers.tsx';

export const SETUP_PATH = '/app/setup';
const STEPS = 3;

const doneItem = (station: string): string => `set up ${station}`;

/** A station that has never had a camera of its own has only just been started. */
export function needsSetup({ station, everyCamera, reached }: Overview): boolean {
  const isNew = everyCamera.every(({ id }) => id === 'demo');
  return reached && isNew && !localStorage.getItem(doneItem(station.id));
}

export function Setup(): JSX.Element {
  const { call, atConsole } = useSession();
  const overview = useOverview();
  const { station, cameras } = overview;
  const isPushHere = useIsPushHere();
  const { query, route } = useLocation();
  const step = Number(query.step) || 1;
  const next = (): void => route(withQuery(SETUP_PATH, { step: `${step + 1}` }));
  useLayoutEffect(() => void scrollTo(0, 0), [step]);

  async function name({ name, timezone }: Fields): Promise<void> {
    await call('changeStation', { name, timezone });
    next();
  }
  function finish(): void {
    localStorage.setItem(doneItem(station.id), 'yes');
    route('/app', true);
  }
  const progress = { step, steps: STEPS };
  if (step === 1) {
    return (
      <Sheet title="Welcome to Watchful" lead="Three short steps, and you can ask your cameras." {...progress}>
        <Form label="Continue" act={name}>
          <NamingFields
            name={station.name}
            timezone={station.timezone === 'UTC' ? deviceTimeZone() : station.timezone}
          />
        </Form>
        {atConsole && (
          <details>
            <summary>I have a backup of an earlier station</summary>
            <Restore button="Restore it" />
          </details>
        )}
      </Sheet>
    );
  }
  if (step === 2) {
    const hasCamera = cameras.length > 0;
    return (
      <Sheet title="Add your cameras" lead="You can add more at any time." {...progress}>
        <CameraFinder />
        <Form label={hasCamera ? 'Continue' : 'Skip for now'} look={hasCamera ? 'main' : 'plain'} act={next} />
      </Sheet>
    );
  }
  if (isPushHere) {
    return (
      <Sheet
        title="Be told at once"
        lead="Falls, callers at the door and cameras that go quiet can come to this device as notifications."
        {...progress}
      >
        <OwnAlerts />
        <Form label="Finish" act={finish} />
        <details>
          <summary>Reach it while you are away</summary>
          <div class="stack">
            <CloudLink />
          </div>
        </details>
      </Sheet>
    );
  }
  const isPaired = trustedCloud(overview) && overview.health?.link.online;
  return (
    <Sheet title="Reach it from anywhere" lead={WHY_A_CLOUD} {...progress}>
      <CloudLink />
      {isPaired && <OwnAlerts />}
      <Form label={isPaired ? 'Finish' : 'Finish without a cloud'} look={isPaired ? 'main' : 'plain'} act={finish} />
    </Sheet>
  );
}

import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { allowsPasskeys } from '../../../firmware/protocol/grant-passkey-origin.ts';
import type { Alert, Station } from '../../../firmware/protocol/history.ts';
import type { CallStation, RequestOutput } from '../../../firmware/protocol/requests.ts';
import type { CameraDetails } from '../../../firmware/protocol/requests-cameras.ts';
import { type Times, timesIn } from '../words/times.ts';

const PATIENCE_MS = 20_000;

/** What nearly every page needs to know of the station. The frame keeps it fresh. */
export interface Overview {
  station: Station;
  times: Times;
  /** Those that are set up. `everyCamera` also has those with only a past. */
  cameras: CameraDetails[];
  everyCamera: CameraDetails[];
  /** The ids of the cameras whose picture is being analysed right now. */
  watching: string[];
  taught: { name: string; label: string }[];
  alerts: Alert[];
  /** Absent if the station has not been reached since the app was loaded. */
  health?: RequestOutput<'describeHealth'>;
  /** False while the station cannot be reached. The rest is then as it was last known. */
  reached: boolean;
}

/** A connection that has died without a word would otherwise leave "Watching" on the screen for minutes. */
export function loadOverview(call: CallStation): Promise<Overview> {
  const silence = new WatchfulError('unavailable', 'The station is not answering.');
  return Promise.race([
    askForOverview(call),
    new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS, silence)),
  ]);
}

async function askForOverview(call: CallStation): Promise<Overview> {
  const [listed, { cameras }, health, { alerts }] = await Promise.all([
    call('listCameras', {}),
    call('describeCameras', {}),
    call('describeHealth', {}),
    call('recentAlerts', { withWaitingFalls: true }),
  ]);
  return {
    ...{ station: listed.station, taught: listed.taught, health, alerts, reached: true },
    times: timesIn(listed.station.timezone, health.nowMs),
    cameras: cameras.filter(({ setup }) => setup),
    everyCamera: cameras,
    watching: listed.cameras.filter(({ watching }) => watching).map(({ id }) => id),
  };
}

/** For a station of which only the cloud's record is known. */
export function unreachedOverview(station: Station): Overview {
  const times = timesIn(station.timezone, Date.now());
  return { station, times, cameras: [], everyCamera: [], watching: [], taught: [], alerts: [], reached: false };
}

export const OverviewContext = createContext<Overview | undefined>(undefined);

export function useOverview(): Overview {
  return useContext(OverviewContext) as Overview;
}

export function cameraName({ everyCamera }: Overview, id: string | undefined): string {
  return everyCamera.find((camera) => camera.id === id)?.name ?? '';
}

/** For a filter or a form. */
export function cameraChoices(cameras: { id: string; name: string }[]): [value: string, words: string][] {
  return [['', 'All cameras'], ...cameras.map(({ id, name }): [string, string] => [id, name])];
}

/** The cloud's address, unless browsers do not trust it for passkeys and push, as with a box that is its own cloud. */
export function trustedCloud({ health }: Overview): string | undefined {
  const url = health?.link.publicUrl;
  return url && allowsPasskeys(url) ? url : undefined;
}

// Decides how this browser reaches a station: at its console, through the cloud, or not before a sign-in.
import type { ConsoleStatus } from '../../../firmware/protocol/console.ts';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { Account } from '../../../firmware/protocol/grant-account.ts';
import { callAccount, signInPath } from '../../../firmware/protocol/grant-browser.ts';
import { remoteStation } from '../../../firmware/protocol/grant-browser-session.ts';
import { allowsPasskeys } from '../../../firmware/protocol/grant-passkey-origin.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import type { Site } from '../site.ts';
import { callAtHome, homeConsole } from './home-key.ts';
import type { Session } from './session.ts';

const CHOSEN = 'station';

export type Way = Session | { signIn: ConsoleStatus | 'leaving' } | { problem: string };

export function switchStation(id: string): void {
  localStorage.setItem(CHOSEN, id);
  location.assign('/app');
}

/** Turns the failures with these codes into nothing. */
function absentIf(...codes: string[]): (error: WatchfulError) => undefined {
  return (error) => {
    if (!codes.includes(error.code)) throw error;
  };
}

/** The sign-in page comes straight back unless it can open the station, so it is visited only when it can. */
async function reopen(id: string): Promise<never> {
  const account = await callAccount('describeAccount', {}).catch(absentIf('unauthorized'));
  const station = account?.stations.find((other) => other.id === id);
  if (account && !station) throw new WatchfulError('not_found', 'This station has left your account.');
  if (station && !station.online) throw new WatchfulError('unavailable', `${station.name} is offline.`);
  if (station && !station.own && account?.proof === 'password') {
    throw new WatchfulError('forbidden', `${station.name} opens only with a passkey. Sign in with one.`);
  }
  location.replace(signInPath());
  return new Promise(() => {});
}

function callThroughCloud(id: string): CallStation {
  const call = remoteStation(id);
  return (name, input) => call(name, input).catch((error) => absentIf('unauthorized')(error) ?? reopen(id));
}

export async function connect(site: Site): Promise<Way> {
  const [home, signedIn]: [ConsoleStatus | undefined, Account | undefined] = await Promise.all([
    site.console ? homeConsole.status().catch(absentIf('not_found')) : undefined,
    site.cloud ? callAccount('describeAccount', {}).catch(absentIf('unauthorized', 'forbidden')) : undefined,
  ]);
  const atHome = home && callAtHome(home.station);
  const account = home && !home.ownCloud ? undefined : signedIn;
  if (home && !atHome) {
    const cloudSignsIn = home.claimed && home.ownCloud && allowsPasskeys(location.origin);
    if (!cloudSignsIn) return { signIn: home };
  }
  if (!atHome && !account) {
    location.replace(signInPath());
    return { signIn: 'leaving' };
  }

  const ids = [...(home ? [home.station] : []), ...(account?.stations.map(({ id }) => id) ?? [])];
  const linked = /^\/app\/(?:v|live|terminal)\/([^/]+)/.exec(location.pathname)?.[1];
  if (linked && !ids.includes(linked)) return { problem: 'This link is for a station that is not in your account.' };
  const stationId = linked ?? ids.find((id) => id === localStorage.getItem(CHOSEN)) ?? ids[0];
  if (!stationId) return { problem: 'Your account has no station yet. Get a code from the app at home.' };
  localStorage.setItem(CHOSEN, stationId);
  const isHere = stationId === home?.station;
  return {
    stationId,
    atConsole: isHere && !!atHome,
    account,
    home: isHere ? home : undefined,
    call: (isHere && atHome) || callThroughCloud(stationId),
  };
}

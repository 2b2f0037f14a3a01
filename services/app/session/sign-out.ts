import { signOut } from '../../../firmware/protocol/grant-browser-session.ts';
import { forgetHomeKey } from './home-key.ts';
import type { Session } from './session.ts';

/** Ends this browser's session at the console and in the cloud. It forgets its keys even if neither can be told. */
export async function signOutHere({ call, home, atConsole, account }: Session): Promise<void> {
  async function leaveConsole(): Promise<void> {
    const own = (await call('describeAccess', {})).devices.find(({ current }) => current);
    if (own) await call('turnOff', { device: own.id });
  }
  await Promise.allSettled([atConsole && leaveConsole(), account && signOut()]);
  if (home) forgetHomeKey(home.station);
  location.assign('/app');
}

// The owner's session at the console, which the station's password opens.
import { type ConsoleStatus, consoleClient } from '../../../firmware/protocol/console.ts';
import { callAccount } from '../../../firmware/protocol/grant-browser.ts';
import { browserName } from '../../../firmware/protocol/grant-browser-name.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';

export const homeConsole = consoleClient(location.origin);

const item = (station: string): string => `console key ${station}`;

export function forgetHomeKey(station: string): void {
  localStorage.removeItem(item(station));
}

/** Absent until this browser has signed in at the console. When its key ends, the app starts again. */
export function callAtHome(station: string): CallStation | undefined {
  const key = localStorage.getItem(item(station));
  if (!key) return undefined;
  const call = homeConsole.as(key);
  return (name, input) =>
    call(name, input).catch((error) => {
      if (error.code === 'unauthorized') {
        forgetHomeKey(station);
        location.reload();
      }
      throw error;
    });
}

/** With a `code`, this sets the password. */
export async function signInAtHome({ station }: ConsoleStatus, password: string, code?: string): Promise<void> {
  const name = browserName();
  const { key } = await (code ? homeConsole.claim({ code, password, name }) : homeConsole.signIn({ password, name }));
  localStorage.setItem(item(station), key);
}

/** The station's own cloud takes the same password, and knows about webhooks and push. The app works without it. */
export async function signInToOwnCloud({ ownCloud }: ConsoleStatus, password: string): Promise<void> {
  if (ownCloud) await callAccount('signIn', { password }).catch(() => {});
}

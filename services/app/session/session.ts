import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ConsoleStatus } from '../../../firmware/protocol/console.ts';
import type { Account } from '../../../firmware/protocol/grant-account.ts';
import { remoteStation } from '../../../firmware/protocol/grant-browser-session.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';

/** How this page reaches one station. Choosing another station loads the app afresh. */
export interface Session {
  stationId: string;
  call: CallStation;
  /** Whether `call` goes to the console, which alone takes the requests marked `atHome`. */
  atConsole: boolean;
  /** Set when the station's console is on this address. */
  home?: ConsoleStatus;
  /** Set when the cloud on this address relays for the station, and the owner is signed in to it. As it was at loading. */
  account?: Account;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** For what concerns all of the account's stations at once. */
export function callOf({ stationId, call }: Session, station: string): CallStation {
  return station === stationId ? call : remoteStation(station);
}

// How the owner's browser talks to a station at home, with no cloud between them.
import { decode, encode } from '@msgpack/msgpack';
import { type ErrorCode, WatchfulError } from './errors.ts';
import type { IssuedKey } from './grant.ts';
import type { CallStation } from './requests.ts';

export const CONSOLE_PATH = '/console';
export const MESSAGE_PACK = 'application/msgpack';

/** What anyone who reaches the console may know. */
export interface ConsoleStatus {
  station: string;
  claimed: boolean;
  hasPassword: boolean;
  /** Whether the station belongs to the cloud on this same port, which then signs its owner in too. */
  ownCloud: boolean;
}

export interface ConsoleClient {
  status(): Promise<ConsoleStatus>;
  /** Sets the password, with the claim code or a code from `newCode`. `name` is what the session is listed as. */
  claim(input: { code: string; password: string; name?: string }): Promise<IssuedKey>;
  signIn(input: { password: string; name?: string }): Promise<IssuedKey>;
  as(key: string): CallStation;
  /** Sends a backup, with the ticket that `prepareRestore` gave. The hub then restarts. */
  restore(ticket: string, backup: Blob): Promise<void>;
}

/** Where the backup that `prepareBackup` gave a ticket for is downloaded. */
export function backupPath(ticket: string): string {
  return `${CONSOLE_PATH}/backup/${ticket}`;
}

export function consoleClient(origin: string, send: typeof fetch = fetch): ConsoleClient {
  async function request(path: string, init?: RequestInit): Promise<Response> {
    const response = await send(`${origin}${CONSOLE_PATH}/${path}`, init).catch((cause) => {
      throw new WatchfulError('unavailable', 'The station cannot be reached. Check its power and network.', { cause });
    });
    if (response.ok) return response;
    const failure: { error?: ErrorCode; message?: string } = await response.json().catch(() => ({}));
    throw new WatchfulError(failure.error ?? 'unavailable', failure.message ?? 'The station is not answering.');
  }

  async function post(path: string, input: object): Promise<IssuedKey> {
    const headers = { 'content-type': 'application/json' };
    return (await request(path, { method: 'POST', headers, body: JSON.stringify(input) })).json();
  }

  return {
    status: async () => (await request('status')).json(),
    claim: (input) => post('claim', input),
    signIn: (input) => post('sign-in', input),
    as: (key) => async (name, input) => {
      const headers = { authorization: `Bearer ${key}`, 'content-type': MESSAGE_PACK };
      const body = encode(input, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>;
      const response = await request(`call/${name}`, { method: 'POST', headers, body });
      return decode(await response.arrayBuffer()) as never;
    },
    async restore(ticket, body) {
      await request(`restore/${ticket}`, { method: 'PUT', headers: { 'content-type': 'application/x-tar' }, body });
    },
  };
}

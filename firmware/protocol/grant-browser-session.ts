// The owner's remote session. Its key cannot leave this browser, and signs each request, so the cloud can make none.
import { decode, encode } from '@msgpack/msgpack';
import { bufferToBase64URLString } from '@simplewebauthn/browser';
import { clear, createStore, del, get, set } from 'idb-keyval';
import { WatchfulError } from './errors.ts';
import type { Account } from './grant-account.ts';
import { approve, callAccount, post } from './grant-browser.ts';
import { browserName } from './grant-browser-name.ts';
import { STALE_SIGNATURE } from './grant-challenge.ts';
import type { CallStation } from './requests.ts';

/** A station takes a nonce for five minutes. */
const NONCE_MS = 4 * 60_000;
const SIGNATURE = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

interface StationKey {
  key: string;
  expiresMs: number;
  privateKey: CryptoKey;
}

const store = createStore('watchful', 'station keys');

async function keyOf(station: string): Promise<StationKey | undefined> {
  const stored = await get<StationKey>(station, store);
  return stored && stored.expiresMs > Date.now() ? stored : undefined;
}

/** Whether this browser can make requests of the station. If not, `signInPath()` opens it once it is online. */
export async function isOpen(station: string): Promise<boolean> {
  return (await keyOf(station)) !== undefined;
}

export async function openStations(account: Account, stations: string[], password?: string): Promise<void> {
  const name = browserName();
  const { publicKey, privateKey } = await crypto.subtle.generateKey(SIGNATURE, false, ['sign']);
  const browserKey = bufferToBase64URLString(await crypto.subtle.exportKey('spki', publicKey));
  const wanted = stations.map((station) => ({ station, action: { type: 'session', name, browserKey } as const }));
  const { keys } = await callAccount('openBrowser', await approve(account, wanted, password));
  for (const { station, ...key } of keys) await set(station, { ...key, privateKey }, store);
}

export function forgetStations(): Promise<void> {
  return clear(store);
}

/** Also ends this browser's session on each station. */
export async function signOut(): Promise<void> {
  await forgetStations();
  await callAccount('signOut', {});
}

/** A request rejects as `unauthorized` if the station is not open to this browser. Go to `signInPath()` then. */
export function remoteStation(station: string): CallStation {
  let fresh: { nonce: string; untilMs: number } | undefined;

  async function send(name: string, input: unknown): Promise<unknown> {
    const stored = await keyOf(station);
    if (!stored) throw new WatchfulError('unauthorized', 'Sign in to open this station.');
    if (!fresh || fresh.untilMs < Date.now()) {
      fresh = { ...(await callAccount('newNonce', { station })), untilMs: Date.now() + NONCE_MS };
    }
    const body = encode({ nonce: fresh.nonce, id: crypto.randomUUID(), name, input }, { ignoreUndefined: true });
    const response = await post(`/account/stations/${station}`, body, {
      'content-type': 'application/octet-stream',
      'x-watchful-key': stored.key,
      'x-watchful-signature': bufferToBase64URLString(await crypto.subtle.sign(SIGNATURE, stored.privateKey, body)),
    });
    return decode(await response.arrayBuffer());
  }

  async function call(name: string, input: unknown): Promise<unknown> {
    try {
      return await send(name, input);
    } catch (error) {
      if ((error as WatchfulError).code === 'unauthorized') await del(station, store);
      if ((error as Error).message !== STALE_SIGNATURE) throw error;
      fresh = undefined;
      return send(name, input);
    }
  }
  return call as CallStation;
}

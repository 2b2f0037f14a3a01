// Runs in the owner's browser, on the cloud's origin: calls to the cloud, and the owner's proof for a station.
import { bufferToBase64URLString, startAuthentication } from '@simplewebauthn/browser';
import { WatchfulError } from './errors.ts';
import type { Assertion } from './grant.ts';
import type { Account, AccountCall, AccountInput, AccountOutput, Approved } from './grant-account.ts';
import { challengeOver, commitmentTo } from './grant-challenge.ts';

/** Rejects with a `WatchfulError` unless the cloud took the request. */
export async function post(path: string, body: BodyInit, headers: Record<string, string>): Promise<Response> {
  const response = await fetch(path, { method: 'POST', body, headers }).catch(() => undefined);
  if (response?.ok) return response;
  const fault = await response?.json().catch(() => undefined);
  const message = fault?.message ?? 'Watchful cannot be reached. Check your connection, and try again.';
  throw new WatchfulError(fault?.error ?? 'unavailable', message);
}

export async function postJson<Output>(path: string, input: unknown): Promise<Output> {
  return (await post(path, JSON.stringify(input), { 'content-type': 'application/json' })).json();
}

/** Rejects as `unauthorized` if nobody is signed in. Go to `signInPath()` then. */
export function callAccount<Name extends AccountCall>(
  name: Name,
  input: AccountInput<Name>,
): Promise<AccountOutput<Name>> {
  return postJson(`/account/${name}`, input);
}

/** The page that signs the owner in, opens their stations to this browser, and comes back. */
export function signInPath(): string {
  return `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`;
}

export async function signWithPasskey(challenge: string, passkeys: string[] = []): Promise<Assertion> {
  const allowCredentials = passkeys.map((id) => ({ id, type: 'public-key' }) as const);
  return startAuthentication({ optionsJSON: { challenge, allowCredentials, userVerification: 'required' } });
}

/** Has the owner approve an action on each of some stations: with one touch of a passkey, or with `password`. */
export async function approve<Action extends { type: string }>(
  account: Pick<Account, 'stations'>,
  wanted: { station: string; action: Action }[],
  password?: string,
): Promise<Approved<Action>> {
  if (password !== undefined) return { asks: wanted.map((ask) => ({ ...ask, nonce: '' })), proof: { password } };
  const asks = await Promise.all(
    wanted.map(async (ask) => ({ ...ask, ...(await callAccount('newNonce', { station: ask.station })) })),
  );
  const commitments = await Promise.all(asks.map(({ station, nonce, action }) => commitmentTo(station, nonce, action)));
  const stations = account.stations.filter(({ id }) => wanted.some(({ station }) => station === id));
  const knownToAll = stations[0]?.passkeys.filter((id) => stations.every(({ passkeys }) => passkeys.includes(id)));
  const challenge = bufferToBase64URLString((await challengeOver(commitments)).buffer);
  return { asks, proof: { assertion: await signWithPasskey(challenge, knownToAll) } };
}

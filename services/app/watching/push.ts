// This browser's part in Web Push, for the owner and for household members alike.

import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { PushReceiver } from '../../../firmware/protocol/push.ts';
import { PUSH_API } from '../../../firmware/protocol/push-paths.ts';

/** In a cache, since the service worker reads it too. */
const OWN = '/app/receiver';

interface OwnReceiver {
  id: string;
  token: string;
  /** The subscription that the cloud was last given from here. */
  endpoint?: string;
}

export async function pushApi<Output>(method: string, path: string, input?: object, token?: string): Promise<Output> {
  const headers = {
    ...(input && { 'content-type': 'application/json' }),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetch(PUSH_API + path, { method, headers, body: JSON.stringify(input) }).catch(
    () => undefined,
  );
  const body = await response?.json().catch(() => undefined);
  if (response?.ok) return body;
  throw new WatchfulError(body?.error ?? 'unavailable', body?.message ?? 'Watchful cannot be reached. Try again.');
}

/** Why this browser cannot get notifications, and what to do. */
export function pushObstacle(): string | undefined {
  if (!('PushManager' in window)) {
    return /iPhone|iPad/.test(navigator.userAgent)
      ? 'On an iPhone or iPad, first tap Share, then Add to Home Screen, and open Watchful from there.'
      : 'This browser has no notifications. Use Chrome, Edge, Firefox or Safari, outside a private window.';
  }
  if (Notification.permission === 'denied')
    return 'Notifications are blocked for this site. Allow them in the browser’s settings.';
  return undefined;
}

export async function ownReceiver(): Promise<OwnReceiver | undefined> {
  return (await globalThis.caches?.match(OWN))?.json();
}

async function keep(receiver: OwnReceiver): Promise<void> {
  await (await caches.open(OWN)).put(OWN, Response.json(receiver));
}

async function heldSubscription(): Promise<PushSubscriptionJSON | undefined> {
  const registration = await navigator.serviceWorker.getRegistration('/app');
  return (await registration?.pushManager.getSubscription())?.toJSON();
}

async function subscribe(): Promise<PushSubscriptionJSON> {
  if ((await Notification.requestPermission()) !== 'granted') throw new Error('Notifications were not allowed.');
  const { key } = await pushApi<{ key: string }>('GET', '/key');
  if (!(await navigator.serviceWorker.getRegistration('/app'))) {
    throw new Error('Browsers allow notifications only from an address with a trusted certificate. Use the cloud’s.');
  }
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the push service has dropped, or that was made for an earlier key, would be given again.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => {
    throw new Error('The browser could not reach its push service. Check the connection, and try again.');
  });
  return subscription.toJSON();
}

/** The owner gives this browser's name, and a household member their invitation. */
export async function turnOnPush(who: { name: string } | { invitation: string }): Promise<void> {
  const input = { ...who, subscription: await subscribe() };
  const { id, token } = await pushApi<OwnReceiver>('POST', 'name' in who ? '/receivers' : '/join', input);
  await keep({ id, token, endpoint: input.subscription.endpoint });
}

export async function callAsReceiver<Output>(method: string, path = '', input?: object): Promise<Output> {
  const own = await ownReceiver();
  return pushApi(method, `/receivers/${own?.id}${path}`, input, own?.token);
}

async function handOver(subscription: PushSubscriptionJSON): Promise<void> {
  await callAsReceiver('PUT', '', { subscription });
  await keep({ ...((await ownReceiver()) as OwnReceiver), endpoint: subscription.endpoint });
}

export async function resubscribe(): Promise<void> {
  await handOver(await subscribe());
}

/** A browser may replace its subscription, and not all of them tell the service worker. */
export async function followSubscription(): Promise<void> {
  const own = await ownReceiver();
  const held = own && (await heldSubscription());
  if (held && held.endpoint !== own?.endpoint) await handOver(held);
}

/** `null` if this browser gets no alerts. It is `lost` also when only the browser knows so yet. */
export async function describeOwnReceiver(): Promise<PushReceiver | null> {
  if (!(await ownReceiver())) return null;
  try {
    const receiver = await callAsReceiver<PushReceiver>('GET');
    return (await heldSubscription()) ? receiver : { ...receiver, state: 'lost' };
  } catch (error) {
    if ((error as WatchfulError).code === 'not_found') return null;
    throw error;
  }
}

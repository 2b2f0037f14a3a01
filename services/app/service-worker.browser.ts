// Shows alerts while the app is closed, and a plain page while it cannot be loaded. It stores no picture and no answer.
// It imports only types, so that it stays one classic script, which every browser can run.
import type { PushMessage } from '../../firmware/protocol/push.ts';

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Extendable;
  activate: Extendable;
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
  push: Extendable & { data: { json(): PushMessage } };
  pushsubscriptionchange: Extendable;
  notificationclick: Extendable & { action: string; notification: Notification };
}
/** TypeScript cannot load the types of pages and of workers together. */
declare const self: {
  addEventListener<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: { openWindow(path: string): Promise<unknown> };
};
/** The server puts it in front of this script. */
declare const VERSION: string;

const OFFLINE_PAGE = '/app/offline';
/** Names both a cache and its one entry, which `watching/push.ts` writes. */
const RECEIVER = '/app/receiver';
const STYLES = `/app/files/app.css?v=${VERSION}`;

async function keepOfflinePage(): Promise<void> {
  await (await caches.open(VERSION)).addAll([OFFLINE_PAGE, STYLES]);
  await self.skipWaiting();
}

async function dropOlderPages(): Promise<void> {
  for (const name of await caches.keys()) if (name !== VERSION && name !== RECEIVER) await caches.delete(name);
}

function show(message: PushMessage): Promise<void> {
  const { title, body, tag, urgent, atMs, acknowledge } = message;
  const options = {
    ...{ body, tag, data: message, timestamp: atMs, icon: '/app/files/app-icon.png' },
    renotify: !!tag && urgent,
    requireInteraction: urgent,
    actions: acknowledge ? [{ action: 'acknowledge', title: 'I’m on it' }] : [],
  };
  return self.registration.showNotification(title, options);
}

async function acknowledge(message: PushMessage): Promise<void> {
  const body = JSON.stringify({ token: message.acknowledge });
  const init = { method: 'POST', body, headers: { 'content-type': 'application/json' } };
  const response = await fetch('/api/push/acknowledge', init).catch(() => undefined);
  if (!response?.ok) await show({ ...message, body: `The station did not get that. Try again. ${message.body}` });
}

/** A household member may never open the app again, and has to go on getting alerts. */
async function resubscribe(): Promise<void> {
  const own: { id: string; token: string } | undefined = await (await caches.match(RECEIVER))?.json();
  if (!own) return;
  const { key: applicationServerKey } = await (await fetch('/api/push/key')).json();
  const subscription = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${own.token}` };
  await fetch(`/api/push/receivers/${own.id}`, { method: 'PUT', headers, body: JSON.stringify({ subscription }) });
}

/** Some phones show no buttons on a notification, so a household member's tap opens a page that has one. */
function pageFor(message: PushMessage): string {
  return message.path ?? `/app/join#${new URLSearchParams({ alert: JSON.stringify(message) })}`;
}

self.addEventListener('install', (event) => event.waitUntil(keepOfflinePage()));
self.addEventListener('activate', (event) => event.waitUntil(dropOlderPages()));
self.addEventListener('push', (event) => event.waitUntil(show(event.data.json())));
self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(resubscribe()));
self.addEventListener('notificationclick', (event) => {
  const message: PushMessage = event.notification.data;
  event.notification.close();
  event.waitUntil(event.action === 'acknowledge' ? acknowledge(message) : self.clients.openWindow(pageFor(message)));
});
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const kept = request.mode === 'navigate' ? OFFLINE_PAGE : request.url.endsWith(STYLES) && STYLES;
  if (kept) event.respondWith(fetch(request).catch(async () => (await caches.match(kept)) ?? Response.error()));
});

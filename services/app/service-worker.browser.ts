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
const STYLES = `/app/files/app.css?v=${VERSION}`;

async function keepOfflinePage(): Promise<void> {
  await (await caches.open(VERSION)).addAll([OFFLINE_PAGE, STYLES]);
  await self.skipWaiting();
}

async function dropOlderPages(): Promise<void> {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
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

/** Some phones show no buttons on a notification, so a household member's tap opens a page that has one. */
function pageFor(message: PushMessage): string {
  return message.path ?? `/app/join#${new URLSearchParams({ alert: JSON.stringify(message) })}`;
}

self.addEventListener('install', (event) => event.waitUntil(keepOfflinePage()));
self.addEventListener('activate', (event) => event.waitUntil(dropOlderPages()));
self.addEventListener('push', (event) => event.waitUntil(show(event.data.json())));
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

import type { Site } from './site.ts';

const ICON = '/app/files/app-icon.png';

export const MANIFEST = {
  id: '/app',
  name: 'Watchful',
  description: 'Ask your cameras.',
  start_url: '/app',
  scope: '/',
  display: 'standalone',
  background_color: '#f4f5f2',
  theme_color: '#f4f5f2',
  icons: [{ src: ICON, sizes: '512x512', type: 'image/png', purpose: 'any maskable' }],
};

function html(version: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#f4f5f2" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#111614" media="(prefers-color-scheme: dark)">
<title>Watchful</title>
<link rel="icon" href="${ICON}">
<link rel="apple-touch-icon" href="${ICON}">
<link rel="manifest" href="/app/manifest.webmanifest">
<link rel="stylesheet" href="/app/files/app.css?v=${version}">
${head}
<body>${body}</body>
</html>`;
}

export function appHtml(site: Site, version: string): string {
  const head = `<script type="application/json" id="site">${JSON.stringify(site)}</script>
<script type="module" src="/app/files/app.js?v=${version}"></script>`;
  return html(version, head, '<noscript>Watchful needs JavaScript. Turn it on for this site.</noscript>');
}

/** The service worker shows this in place of any page that cannot be loaded. */
export function offlineHtml(version: string): string {
  const body = `<main class="sheet"><h1>Watchful cannot be reached</h1>
<p class="soft">Check this device’s connection. If it is fine, the station or its cloud may be off.</p>
<a class="button main" href="">Try again</a></main>`;
  return html(version, '', body);
}

import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { allowsPasskeys } from '../../../firmware/protocol/grant-passkey-origin.ts';
import type { AccessParts } from '../access/parts.ts';
import type { Page, Site } from './page.ts';

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export function pageHtml({ publicUrl, policy }: AccessParts, page: Page): string {
  const site: Site = { origin: publicUrl, passkeys: allowsPasskeys(publicUrl), password: !!policy.ownStation };
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Watchful</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/pages/access.css">
<script type="application/json" id="page">${JSON.stringify({ site, page }).replaceAll('<', '\\u003c')}</script>
<script type="module" src="/pages/access.js"></script>
<body><noscript>Signing in to Watchful needs JavaScript. Turn it on for this site.</noscript></body>
</html>`;
}

export function sendPage(parts: AccessParts, reply: FastifyReply, page: Page): FastifyReply {
  return reply
    .code(page.page === 'problem' ? 400 : 200)
    .headers(PAGE_HEADERS)
    .send(pageHtml(parts, page));
}

export function serveBundles(app: FastifyInstance): void {
  const root = fileURLToPath(new URL('.', import.meta.resolve('#dist/browser/access.js')));
  app.register(fastifyStatic, { root, prefix: '/pages/', decorateReply: false, index: false });
}

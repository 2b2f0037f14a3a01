// The app's one page and its files. The hub serves them at home, and the cloud elsewhere.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { appHtml, MANIFEST, offlineHtml } from './shell.ts';
import type { Site } from './site.ts';

const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; " +
    "media-src blob:; manifest-src 'self'; form-action 'none'; frame-ancestors 'none'; base-uri 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

/** xterm.js writes style elements and attributes, and takes no nonce. */
const TERMINAL_HEADERS = {
  ...PAGE_HEADERS,
  'content-security-policy': PAGE_HEADERS['content-security-policy'].replace('style-src', "style-src 'unsafe-inline'"),
};

export function serveApp(app: FastifyInstance, site: Site): void {
  const root = fileURLToPath(new URL('.', import.meta.resolve('#dist/browser/app.js')));
  const read = (name: string): string => readFileSync(join(root, name), 'utf8');
  // Files are cached for good, so their addresses change with their content. A chunk's name does so by itself.
  const version = hash('sha256', read('app.js') + read('app.css')).slice(0, 12);
  const page =
    (html: string, headers = PAGE_HEADERS) =>
    (_: unknown, reply: FastifyReply) =>
      reply.headers(headers).send(html);

  app.get('/', (_, reply) => reply.redirect('/app'));
  for (const path of ['/app', '/app/*']) app.get(path, page(appHtml(site, version)));
  app.get('/app/terminal/:station', page(appHtml(site, version), TERMINAL_HEADERS));
  app.get('/app/offline', page(offlineHtml(version)));
  app.get('/app/manifest.webmanifest', (_, reply) => reply.type('application/manifest+json').send(MANIFEST));
  app.get('/app/service-worker.js', (_, reply) =>
    reply
      .headers({ 'content-type': 'text/javascript', 'cache-control': 'no-cache', 'service-worker-allowed': '/app' })
      .send(`const VERSION = '${version}';\n${read('service-worker.js')}`),
  );
  app.register(fastifyStatic, {
    root,
    prefix: '/app/files/',
    decorateReply: false,
    index: false,
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  });
}

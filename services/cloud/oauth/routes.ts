import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type Provider from 'oidc-provider';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { AGENT_LEVELS } from '../../../firmware/protocol/levels.ts';
import type { AccessParts } from '../access/parts.ts';
import { STRANGER_LIMIT } from '../accounts/routes.ts';
import { requireSession, sessionOf } from '../accounts/sessions.ts';
import type { Page } from '../pages/page.ts';
import { sendPage } from '../pages/shell.ts';
import { handOver } from './hand-over.ts';
import { CAMERAS_PATH, TERMINAL_PATH } from './policy.ts';
import { waitingInBrowser, waitingOnDevice } from './waiting.ts';

const BODY_BYTES = 56 * 1024;
/** A hosted assistant makes these calls for all its users from a few addresses. */
const CLIENT_LIMIT = { rateLimit: { max: 1200, timeWindow: 60_000 } };
const OPEN_TO_PAGES = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

function patternOf(pattern: string): URLPattern {
  try {
    return new URLPattern(pattern);
  } catch {
    throw new WatchfulError('invalid', `"${pattern}" is not an address pattern. Give one such as https://claude.ai/*.`);
  }
}

function resourceRoutes(app: FastifyInstance, publicUrl: string): void {
  for (const suffix of ['', CAMERAS_PATH, TERMINAL_PATH]) {
    const metadata = {
      resource_name: suffix === TERMINAL_PATH ? 'Watchful terminal' : 'Watchful',
      authorization_servers: [publicUrl],
      scopes_supported: suffix === TERMINAL_PATH ? ['mcp'] : AGENT_LEVELS,
      bearer_methods_supported: ['header'],
    };
    for (const end of ['', '/']) {
      // RFC 9728 has a client discard metadata that does not spell the address as it did.
      const resource = publicUrl + (suffix ? suffix + end : CAMERAS_PATH);
      app.get(`/.well-known/oauth-protected-resource${suffix}${end}`, (_, reply) =>
        reply.headers(OPEN_TO_PAGES).send({ resource, ...metadata }),
      );
    }
  }
}

function providerRoutes(app: FastifyInstance, provider: () => Promise<Provider>): void {
  const pass = async (request: FastifyRequest, reply: FastifyReply) => handOver(await provider(), request, reply);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string', bodyLimit: BODY_BYTES }, (_, body, done) => done(null, body));
  // None of these takes a cookie, so any page may call them.
  app.addHook('onRequest', async (_, { raw }) => void raw.setHeaders(new Map(Object.entries(OPEN_TO_PAGES))));
  for (const path of ['/.well-known/*', '/oauth/*']) app.options(path, (_, reply) => reply.code(204).send());
  for (const name of ['oauth-authorization-server', 'openid-configuration']) {
    for (const suffix of ['', CAMERAS_PATH, TERMINAL_PATH]) app.get(`/.well-known/${name}${suffix}`, pass);
  }
  for (const path of ['authorize', 'authorize/:uid', 'jwks'])
    app.get(`/oauth/${path}`, { config: STRANGER_LIMIT }, pass);
  for (const path of ['register', 'device']) app.post(`/oauth/${path}`, { config: STRANGER_LIMIT }, pass);
  for (const path of ['token', 'revoke']) app.post(`/oauth/${path}`, { config: CLIENT_LIMIT }, pass);
}

function consentRoutes(app: FastifyInstance, parts: AccessParts, provider: () => Promise<Provider>): void {
  const codeOf = ({ query }: FastifyRequest): string => String((query as { user_code?: unknown }).user_code ?? '');
  const ways = {
    '/consent/:uid': {
      find: async (request: FastifyRequest, reply: FastifyReply) => waitingInBrowser(await provider(), request, reply),
      instead: (_: FastifyRequest, message: string): Page => ({ page: 'problem', message }),
    },
    '/device': {
      find: async (request: FastifyRequest) => waitingOnDevice(await provider(), codeOf(request)),
      instead: (request: FastifyRequest, message: string): Page => ({
        page: 'device',
        message: codeOf(request) && message,
      }),
    },
  };
  for (const [path, { find, instead }] of Object.entries(ways)) {
    app.get(path, { config: STRANGER_LIMIT }, async (request, reply) => {
      const session = await sessionOf(parts, request);
      if (!session) return reply.redirect(`/sign-in?next=${encodeURIComponent(request.url)}`, 303);
      const { consentView } = await import('./consent.ts');
      try {
        return sendPage(parts, reply, await consentView(parts, session, await find(request, reply)));
      } catch (error) {
        if (!(error instanceof WatchfulError)) throw error;
        return sendPage(parts, reply, instead(request, error.message));
      }
    });
    app.post(path, { config: STRANGER_LIMIT }, async (request, reply) => {
      const session = await requireSession(parts, request);
      const { decide } = await import('./consent.ts');
      return decide(parts, session, await find(request, reply), request.body);
    });
  }
}

export function oauthRoutes(app: FastifyInstance, parts: AccessParts): void {
  const patterns = parts.policy.redirectPatterns?.map(patternOf) ?? [];
  // oidc-provider is large, and a home that uses only agent keys never needs it.
  let loaded: Promise<Provider> | undefined;
  const provider = (): Promise<Provider> => {
    loaded ??= import('./provider.ts').then(({ createProvider }) => createProvider(parts, patterns));
    return loaded;
  };
  resourceRoutes(app, parts.publicUrl);
  consentRoutes(app, parts, provider);
  app.register(async (scope) => providerRoutes(scope, provider));
}

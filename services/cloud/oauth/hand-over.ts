// Passes a request on to oidc-provider, narrowed, and as if it had come straight to the public address.
import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type Provider from 'oidc-provider';
import { namedResource, narrowRequest } from './policy.ts';

/** The others belong to OpenID Connect, and would be refused without it. */
const AUTHORIZATION_FIELDS = /^(client_id|redirect_uri|response_type|state|code_challenge(_method)?|scope|resource)$/;

/** A token is for one resource. Several are joined into one that does not exist, and so are refused. */
function resourceIn(publicUrl: string, fields: URLSearchParams): string | undefined {
  const named = fields.getAll('resource').flatMap((typed) => namedResource(publicUrl, typed) ?? []);
  return [...new Set(named)].join(',') || undefined;
}

function narrowed(publicUrl: string, fields: URLSearchParams, redirect?: string): URLSearchParams {
  const scope = fields
    .getAll('scope')
    .join(' ')
    .replace(/[\s,]+/g, ' ');
  const request = narrowRequest(publicUrl, { scope, resource: resourceIn(publicUrl, fields), redirect });
  for (const [field, value] of Object.entries(request)) fields.set(field, value);
  return fields;
}

function tokenFields(publicUrl: string, fields: URLSearchParams): URLSearchParams {
  const resource = resourceIn(publicUrl, fields);
  if (resource) fields.set('resource', resource);
  else fields.delete('resource');
  // Clients repeat the scope that they asked for, which may be more than the owner granted.
  fields.delete('scope');
  return fields;
}

function rewritten(publicUrl: string, request: FastifyRequest): { url: string; body: string } {
  const { pathname, searchParams } = new URL(request.url, publicUrl);
  const body = typeof request.body === 'string' ? request.body : '';
  const route = request.routeOptions.url;
  if (route === '/oauth/authorize') {
    const fields = new URLSearchParams([...searchParams].filter(([field]) => AUTHORIZATION_FIELDS.test(field)));
    return { url: `${route}?${narrowed(publicUrl, fields, fields.get('redirect_uri') ?? undefined)}`, body };
  }
  if (route === '/oauth/device') return { url: route, body: String(narrowed(publicUrl, new URLSearchParams(body))) };
  if (route === '/oauth/token') return { url: route, body: String(tokenFields(publicUrl, new URLSearchParams(body))) };
  return { url: route?.startsWith('/.well-known/') ? '/.well-known/oauth-authorization-server' : pathname, body };
}

export function handOver(provider: Provider, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  const { protocol, host } = new URL(provider.issuer);
  const { url, body } = rewritten(provider.issuer, request);
  const bytes = Buffer.from(body);
  const { 'transfer-encoding': _, ...headers } = request.headers;
  Object.assign(headers, { 'x-forwarded-proto': protocol.slice(0, -1), 'x-forwarded-host': host });
  if (request.method === 'POST') headers['content-length'] = String(bytes.length);
  const { method, socket, httpVersionMajor } = request.raw;
  const copy = Object.assign(Readable.from([bytes]), { url, headers, method, socket, httpVersionMajor });
  reply.hijack();
  return provider.callback()(copy as unknown as IncomingMessage, reply.raw);
}

// The cookie of a signed-in owner. It can look at names and end access. Anything more needs a station's own check.
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Selectable } from 'kysely';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { SESSION_MS } from '../../../firmware/protocol/grant.ts';
import { hashOf, newSecret } from '../../../firmware/protocol/grant-secrets.ts';
import type { CloudParts } from '../parts.ts';
import type { Tables } from '../storage/database.ts';

export type Session = Selectable<Tables['sessions']>;
export type Owner = Pick<Session, 'account' | 'proof'>;

export function cookieOf(publicUrl: string): { name: string; secure: boolean } {
  const { protocol, port } = new URL(publicUrl);
  const secure = protocol === 'https:';
  // Browsers share cookies between the ports of a host.
  return { name: `${secure ? '__Host-' : ''}watchful${port}`, secure };
}

/** Other sites can send the owner here, but cannot act for them. */
function isFromOwnPage({ method, headers }: FastifyRequest, publicUrl: string): boolean {
  // A hub at home is also reached by its IP address.
  const origins = [publicUrl, `${new URL(publicUrl).protocol}//${headers.host}`];
  return method === 'GET' || method === 'HEAD' || origins.includes(headers.origin ?? '');
}

export async function sessionOf(parts: CloudParts, request: FastifyRequest): Promise<Session | undefined> {
  const { db, publicUrl, clock } = parts;
  const secret = parseCookie(request.headers.cookie ?? '')[cookieOf(publicUrl).name];
  if (!secret || !isFromOwnPage(request, publicUrl)) return undefined;
  const query = db.selectFrom('sessions').selectAll().where('hash', '=', hashOf(secret));
  return query.where('expires_ms', '>', clock()).executeTakeFirst();
}

export function requireOwnPage({ publicUrl }: CloudParts, request: FastifyRequest): void {
  if (!isFromOwnPage(request, publicUrl)) throw new WatchfulError('forbidden', `Open Watchful at ${publicUrl}.`);
}

export async function requireSession(parts: CloudParts, request: FastifyRequest): Promise<Session> {
  requireOwnPage(parts, request);
  const session = await sessionOf(parts, request);
  if (!session) throw new WatchfulError('unauthorized', 'You are signed out. Sign in again.');
  return session;
}

export async function openSession(
  { db, publicUrl, clock }: CloudParts,
  reply: FastifyReply,
  owner: Owner,
): Promise<void> {
  const secret = newSecret();
  const session = { ...owner, hash: hashOf(secret), expires_ms: clock() + SESSION_MS };
  await db.insertInto('sessions').values(session).execute();
  const { name, secure } = cookieOf(publicUrl);
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: SESSION_MS / 1000 } as const;
  reply.header('set-cookie', stringifySetCookie({ name, value: secret, ...options }));
}

// The cookie of a signed-in owner. It can look at names and end access. Anything more needs a station's own check.
import { fastifyCookie } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Selectable } from 'kysely';
import { SESSION_MS } from '../../../firmware/protocol/grant.ts';
import { hashOf, newSecret } from '../../../firmware/protocol/grant-secrets.ts';
import type { CloudParts } from '../parts.ts';
import type { Tables } from '../storage/database.ts';

export type Session = Selectable<Tables['sessions']>;

function cookieOf(publicUrl: string): { name: string; secure: boolean } {
  const { protocol, port } = new URL(publicUrl);
  const secure = protocol === 'https:';
  // Browsers share cookies between the ports of a host.
  return { name: `${secure ? '__Host-' : ''}watchful${port}`, secure };
}

/** Other sites can send the owner here, but cannot act for them. */
export function isFromOwnPage({ method, headers }: FastifyRequest, publicUrl: string): boolean {
  return method === 'GET' || method === 'HEAD' || headers.origin === publicUrl;
}

export async function sessionOf(parts: CloudParts, request: FastifyRequest): Promise<Session | undefined> {
  const { db, publicUrl, clock } = parts;
  const secret = fastifyCookie.parse(request.headers.cookie ?? '')[cookieOf(publicUrl).name];
  if (!secret || !isFromOwnPage(request, publicUrl)) return undefined;
  const query = db.selectFrom('sessions').selectAll().where('hash', '=', hashOf(secret));
  return query.where('expires_ms', '>', clock()).executeTakeFirst();
}

export async function openSession(
  { db, publicUrl, clock }: CloudParts,
  reply: FastifyReply,
  owner: Pick<Session, 'account' | 'proof'>,
): Promise<void> {
  const secret = newSecret();
  const session = { ...owner, hash: hashOf(secret), expires_ms: clock() + SESSION_MS };
  await db.insertInto('sessions').values(session).execute();
  const { name, secure } = cookieOf(publicUrl);
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: SESSION_MS / 1000 } as const;
  reply.header('set-cookie', fastifyCookie.serialize(name, secret, options));
}

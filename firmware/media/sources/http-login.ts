import { hash, randomBytes } from 'node:crypto';
import type { Address } from './address.ts';

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** Answers a camera's `WWW-Authenticate` challenges: the result makes the header for each request. Digest is preferred. */
export function answerChallenge(challenges: string[], { url, login }: Required<Address>): () => string {
  const digest = challenges.map((text) => /\bDigest\s.*/i.exec(text)?.[0]).find(Boolean);
  if (!digest) return () => `Basic ${Buffer.from(`${login.user}:${login.password}`).toString('base64')}`;

  const field = (name: string): string | undefined =>
    new RegExp(`[\\s,]${name}=(?:"([^"]*)"|([^\\s,]*))`, 'i').exec(digest)?.slice(1).join('');
  const [realm = '', nonce = '', opaque, algorithm = 'MD5'] = ['realm', 'nonce', 'opaque', 'algorithm'].map(field);
  const sum = (...parts: string[]): string => hash(/^SHA-256/i.test(algorithm) ? 'sha256' : 'md5', parts.join(':'));
  const uri = url.pathname + url.search;
  let count = 0;
  return () => {
    const [nc, cnonce] = [(++count).toString(16).padStart(8, '0'), randomBytes(8).toString('hex')];
    const counted = field('qop') === undefined ? [] : [nc, cnonce, 'auth'];
    const response = sum(sum(login.user, realm, login.password), nonce, ...counted, sum('GET', uri));
    const texts = { username: Buffer.from(login.user).toString('latin1'), realm, nonce, uri, response, opaque };
    const fields = Object.entries(texts).flatMap(([name, text]) =>
      text === undefined ? [] : `${name}=${quoted(text)}`,
    );
    if (counted.length > 0) fields.push(`qop=auth, nc=${nc}, cnonce="${cnonce}"`);
    return `Digest ${fields.join(', ')}, algorithm=${algorithm}`;
  };
}

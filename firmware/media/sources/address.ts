import { unescape as percentDecode } from 'node:querystring';
import { SourceError } from './source.ts';

/** Where a camera is, apart from how to sign in to it. */
export interface Address {
  url: URL;
  login?: { user: string; password: string };
}

/** A password may hold any character, `@` and `/` too, so it runs to the last `@`. */
const WITH_LOGIN = /^(?<scheme>[a-z]+:\/\/)(?<user>[^:/]*)(?::(?<password>.*))?@(?<rest>[^@]*)$/is;

/** What an address may mean, the likeliest first: `%40` in a password is either an encoded `@` or those three signs. */
export function readings(source: string): Address[] {
  const { scheme, user, password = '', rest } = WITH_LOGIN.exec(source)?.groups ?? {};
  const found: { url: URL | null; login?: Address['login'] }[] = [];
  // In host:554/a@b, what looks like a password is a port and a path.
  if (user === undefined || /^\d+[/?]/.test(password)) found.push({ url: URL.parse(source) });
  if (user !== undefined) {
    const url = URL.parse(`${scheme}${rest}`);
    const decoded = { user: percentDecode(user), password: percentDecode(password) };
    if (!decoded.password.includes('\uFFFD')) found.push({ url, login: decoded });
    if (decoded.user !== user || decoded.password !== password) found.push({ url, login: { user, password } });
  }
  const valid = found.filter((address): address is Address => Boolean(address.url?.hostname));
  if (valid.length === 0) throw new SourceError('address');
  return valid;
}

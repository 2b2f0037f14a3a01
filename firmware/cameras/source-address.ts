import { isAbsolute, resolve } from 'node:path';
import { WatchfulError } from '../protocol/errors.ts';

const HIDDEN = '•••';
const NETWORK_SCHEMES = ['rtsp', 'rtsps', 'http', 'https'];
const SCHEME = /^([a-z][a-z0-9+.-]*):\/\//i;
/** A password may hold any character, `@` too, so it runs to the last `@`. */
const PASSWORD = /^([a-z]+:\/\/[^:/]*:)(.*)@/is;
/** Some cameras take the password in the path or the query. */
const SECRET_PARAMETER = /((?:pass(?:word|wd)?|pwd|pas|token|auth|key)=)[^&]*/gi;

export const SOURCE_FORMS = 'an rtsp:// or http:// address, /dev/video0, libcamera:, or a video file';

/** Tidies a source as someone typed it. A relative path is taken from `folder`. */
export function tidySource(typed: string, folder = process.cwd()): string {
  const source = typed.trim().replace(/^(["'])(.*)\1$/s, '$2');
  const scheme = SCHEME.exec(source)?.[1]?.toLowerCase();
  if (scheme !== undefined && NETWORK_SCHEMES.includes(scheme)) return scheme + source.slice(scheme.length);
  if (/^(libcamera|mqtt):(?!\/\/)/.test(source) || isAbsolute(source)) return source;
  // What is wrong with it is never quoted, since it may hold a password.
  if (scheme !== undefined || source === '' || /^\w+:\/|:.*@|^[\d.]+[:/]/.test(source)) {
    throw new WatchfulError('invalid', `That camera address is not understood. Give ${SOURCE_FORMS}.`);
  }
  return resolve(folder, source);
}

export function withoutPassword(source: string): string {
  return SCHEME.test(source)
    ? source.replace(PASSWORD, `$1${HIDDEN}@`).replace(SECRET_PARAMETER, `$1${HIDDEN}`)
    : source;
}

/** An address that was shown without its password, and comes back unchanged, keeps that password. */
export function restorePassword(typed: string, stored: string | undefined): string {
  if (stored !== undefined && typed === withoutPassword(stored)) return stored;
  if (!typed.includes(HIDDEN)) return typed;
  throw new WatchfulError('invalid', `A changed address needs its password again. Type it in place of ${HIDDEN}.`);
}

/** Browsers offer passkeys only on localhost and under a trusted certificate, which no `.local` name has. */
export function allowsPasskeys(origin: string): boolean {
  const { protocol, hostname } = new URL(origin);
  const untrusted = /^\[|^[\d.]+$|\.local$/.test(hostname);
  return !untrusted && (protocol === 'https:' || hostname === 'localhost' || hostname.endsWith('.localhost'));
}

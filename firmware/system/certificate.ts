import { createPrivateKey, X509Certificate } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { WatchfulError } from '../protocol/errors.ts';
import { fingerprintOf } from '../protocol/node-join.ts';
import { damagedPath, lastGoodPath } from './folders.ts';

export const CERTIFICATE_FILE = 'certificate.json';

export interface StationCertificate {
  key: string;
  cert: string;
  /** SHA-256, in lower-case hex. */
  fingerprint: string;
}

/** Nodes pin the certificate, so it must outlast the hardware, and be valid whatever a new box's clock says. */
const VALID = { notBeforeDate: new Date('2020-01-01T00:00:00Z'), notAfterDate: new Date('2099-12-31T00:00:00Z') };

/** The station's name on the local network. */
export function stationHostName(stationId: string): string {
  return `watchful-${stationId}.local`;
}

async function generate(stationId: string): Promise<{ key: string; cert: string }> {
  const { default: selfsigned } = await import('selfsigned');
  const names = [stationHostName(stationId), `${hostname()}.local`, 'localhost'];
  const altNames = [...names.map((value) => ({ type: 2 as const, value })), { type: 7 as const, ip: '127.0.0.1' }];
  const made = await selfsigned.generate([{ name: 'commonName', value: stationHostName(stationId) }], {
    ...VALID,
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  });
  return { key: made.private, cert: made.cert };
}

/** The station's own TLS certificate, which is made when it is first needed. */
export async function stationCertificate(dataFolder: string, stationId: string): Promise<StationCertificate> {
  const path = join(dataFolder, CERTIFICATE_FILE);
  if (!existsSync(path)) {
    const made = await generate(stationId);
    // The broker and the console may both have asked, and must end up with the same one.
    if (!existsSync(path)) store(path, made);
  }
  const certificate = readCertificate(path);
  if (!certificate)
    throw new WatchfulError('unavailable', `${CERTIFICATE_FILE} is damaged. Restart the station, which repairs it.`);
  keepSpare(lastGoodPath(dataFolder, CERTIFICATE_FILE), certificate);
  return certificate;
}

function keepSpare(path: string, certificate: StationCertificate): void {
  try {
    if (readCertificate(path)?.fingerprint !== certificate.fingerprint) store(path, certificate);
  } catch {
    // A full disk must not keep nodes from connecting.
  }
}

/** Nodes have pinned the certificate, so a damaged one is replaced by its spare copy where there is one. */
export function recoverCertificate(dataFolder: string, trouble: (text: string) => void): void {
  const path = join(dataFolder, CERTIFICATE_FILE);
  if (!existsSync(path) || readCertificate(path)) return;
  const spare = readCertificate(lastGoodPath(dataFolder, CERTIFICATE_FILE));
  const kept = damagedPath(dataFolder, CERTIFICATE_FILE);
  renameSync(path, kept);
  if (spare) store(path, spare);
  const outcome = spare ? 'Its last good copy is in use.' : 'A new one takes its place, so add each camera node again.';
  trouble(`${CERTIFICATE_FILE} was damaged, and is kept as ${kept}. ${outcome}`);
}

function store(path: string, { key, cert }: { key: string; cert: string }): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, JSON.stringify({ key, cert }), { mode: 0o600 });
}

function readCertificate(path: string): StationCertificate | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    const { key, cert } = JSON.parse(text);
    const parsed = new X509Certificate(cert);
    const whole = parsed.verify(parsed.publicKey) && parsed.checkPrivateKey(createPrivateKey(key));
    return whole ? { key, cert, fingerprint: fingerprintOf(parsed) } : undefined;
  } catch {
    // The parser's own message could quote the key.
    return undefined;
  }
}

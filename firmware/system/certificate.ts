import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fingerprintOf } from '../protocol/node-join.ts';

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
  const path = join(dataFolder, 'certificate.json');
  if (!existsSync(path)) {
    const made = await generate(stationId);
    // The broker and the console may both have asked, and must end up with the same one.
    if (!existsSync(path)) writeFileAtomic.sync(path, JSON.stringify(made), { mode: 0o600 });
  }
  const { key, cert } = JSON.parse(readFileSync(path, 'utf8'));
  return { key, cert, fingerprint: fingerprintOf(new X509Certificate(cert)) };
}

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { recoverCertificate, stationCertificate } from './certificate.ts';

async function damaged(damage) {
  const folder = scratchFolder();
  const before = await stationCertificate(folder, 'home');
  const path = join(folder, 'certificate.json');
  writeFileSync(path, damage(readFileSync(path, 'utf8')));
  return { folder, before };
}

test.each([
  ['cut short', (text) => text.slice(0, 90)],
  ['empty', () => ''],
  ['one letter off', (text) => text.replace(/(BEGIN CERTIFICATE.{200}[^A-Y]*)[A-Y]/, '$1Z')],
])('a certificate that is %s comes back as the one that nodes have pinned', async (_, damage) => {
  const { folder, before } = await damaged(damage);
  await expect(stationCertificate(folder, 'home')).rejects.toThrow(/^certificate.json is damaged/);
  const troubles = [];
  recoverCertificate(folder, (text) => troubles.push(text));
  expect(await stationCertificate(folder, 'home')).toEqual(before);
  expect(troubles).toEqual([expect.stringContaining('last good copy')]);
});

test('without a spare copy a new one is made, and the owner is told what that means', async () => {
  const { folder, before } = await damaged(() => '{}');
  rmSync(join(folder, 'last-good'), { recursive: true });
  const troubles = [];
  recoverCertificate(folder, (text) => troubles.push(text));
  expect((await stationCertificate(folder, 'home')).fingerprint).not.toBe(before.fingerprint);
  expect(troubles).toEqual([expect.stringContaining('add each camera node again')]);
});

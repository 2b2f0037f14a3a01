import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The images, and each box's serial log, stay here after a run. */
export const OUT = join(import.meta.dirname, '../../out/test-images');
export const KEYS = join(OUT, 'keys');

const MIGRATE_AND_CRASH = `#!/bin/sh
node -e 'new (require("node:sqlite").DatabaseSync)("/data/watchful/history.db").exec("PRAGMA user_version = 999")'
exit 1
`;

export const BUILDS = {
  'x86-64': { board: 'x86-64' },
  good: { board: 'x86-64', release: '1.1.0' },
  unbootable: { board: 'x86-64', release: '1.2.0', files: { 'usr/lib/systemd/systemd': 'not a program' } },
  crashing: { board: 'x86-64', release: '1.3.0', files: { 'usr/lib/watchful/start': MIGRATE_AND_CRASH } },
  'arm64-uefi': { board: 'arm64-uefi' },
  rpi4: { board: 'rpi4' },
  rpi5: { board: 'rpi5' },
  'rpi5-vendor': { board: 'rpi5', vendor: true },
  'rpi5-vendor-next': { board: 'rpi5', vendor: true, release: '1.1.0' },
  'jetson-orin': { board: 'jetson-orin' },
  'jetson-vendor': { board: 'jetson-orin', vendor: true },
  'node-rpi4': { board: 'node-rpi4' },
  'node-rpi-zero2': { board: 'node-rpi-zero2' },
};
export type BuildName = keyof typeof BUILDS;

export const resultOf = (name: BuildName) => join(OUT, name, 'result.json');

/** What `watchful image --json` printed. */
export const built = (name: BuildName) => JSON.parse(readFileSync(resultOf(name), 'utf8'));

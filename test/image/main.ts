// npm run test:image [-- SUITE…]: builds the images that the suites need, then runs them in a network namespace
// that holds only loopback. So a box under test can reach the servers that its test starts, and nothing else.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { CLI } from '../support/watchful.ts';
import { BUILDS, type BuildName, KEYS, OUT, resultOf } from './builds.ts';
import { openEmulator } from './qemu.ts';
import { vendorSource } from './vendor-source.ts';

const SUITES: Record<string, BuildName[]> = {
  'x86-64': ['x86-64'],
  updates: ['x86-64', 'good', 'crashing'],
  card: ['wifi'],
  arm64: ['arm64-uefi'],
  rpi4: ['rpi4', 'node-rpi4'],
  rpi5: ['rpi5-vendor', 'rpi5-vendor-next'],
  files: ['x86-64', 'rpi4', 'rpi5', 'jetson-orin', 'jetson-vendor', 'node-rpi-zero2'],
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = chosen.find((name) => !SUITES[name]);
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`);

const emulator = await openEmulator();
for (const name of new Set(chosen.flatMap((suite) => SUITES[suite]))) {
  const { board, release = '1.0.0', files = {}, vendor } = BUILDS[name];
  const overlay = join(OUT, name, 'overlay');
  mkdirSync(overlay, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(overlay, path)), { recursive: true });
    writeFileSync(join(overlay, path), text);
    chmodSync(join(overlay, path), 0o755);
  }
  console.error(`Building ${name}`);
  const options = ['--release', release, '--out', join(OUT, name), '--keys', KEYS, '--overlay', overlay, '--json'];
  if (vendor) options.push('--vendor', await vendorSource());
  const args = [CLI, 'image', board, ...options];
  const { failed, stdout } = await execa(process.execPath, args, { stderr: 'inherit', reject: false });
  if (failed) process.exit(1);
  writeFileSync(resultOf(name), stdout);
}

const hosts = join(OUT, 'hosts');
writeFileSync(hosts, '127.0.0.1 localhost cloud.test\n');
const namespace = ['--dev-bind', '/', '/', '--ro-bind', hosts, '/etc/hosts', '--unshare-net', '--die-with-parent'];
const lowPorts = ['--cap-add', 'CAP_NET_BIND_SERVICE'];
const suites = chosen.map((name) => `test/image/${name}.image.test.ts`);
const vitest = [
  'vitest',
  'run',
  '--maxWorkers=1',
  '--reporter=verbose',
  '--testTimeout=1800000',
  '--hookTimeout=1800000',
];
const { exitCode } = await execa(
  'bwrap',
  [...namespace, ...(process.getuid() === 0 ? [] : lowPorts), ...vitest, ...suites],
  {
    // Each box makes its own certificate.
    env: {
      WATCHFUL_SUITE: 'image',
      NODE_NO_WARNINGS: '1',
      WATCHFUL_EMULATOR: emulator.root,
      NODE_TLS_REJECT_UNAUTHORIZED: '0',
    },
    preferLocal: true,
    stdio: 'inherit',
    reject: false,
  },
);
process.exit(exitCode);

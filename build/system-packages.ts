import { spawnSync } from 'node:child_process';
import { WatchfulError } from '../firmware/protocol/errors.ts';

/** The Debian packages that each kind of work needs. */
export const SYSTEM_PACKAGES = {
  video: [
    'gstreamer1.0-plugins-base',
    'gstreamer1.0-plugins-good',
    'gstreamer1.0-plugins-bad',
    'gstreamer1.0-plugins-ugly',
    'gstreamer1.0-libav',
  ],
  tests: [
    'caddy',
    'chromium',
    'curl',
    'ffmpeg',
    'gstreamer1.0-tools',
    'iproute2',
    'libgstrtspserver-1.0-0',
    'mosquitto-clients',
    'nats-server',
    'openssh-server',
    'postgresql',
    'python3',
    'systemd',
  ],
  bench: ['ffmpeg', 'libgstrtspserver-1.0-0', 'motion', 'openssh-server', 'iproute2'],
  image: ['bubblewrap', 'debian-archive-keyring'],
} as const;

export function missingPackages(wanted: readonly string[]): string[] {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is dpkg's own template syntax
  const format = '${db:Status-Status} ${Package}\n';
  const query = spawnSync('dpkg-query', ['--show', '--showformat', format, ...wanted], { encoding: 'utf8' });
  // Without dpkg the owner installs these by hand, and a missing one is reported when it is first used.
  if (query.error) return [];
  const lines = query.stdout.split('\n');
  return wanted.filter((name) => !lines.includes(`installed ${name}`));
}

/** Runs apt-get as root, with its progress on standard error. Returns whether it succeeded. */
export function aptGet(...args: string[]): boolean {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', 'DPkg::Lock::Timeout=300', ...args];
  const [program = '', ...rest] = process.getuid?.() === 0 ? command : ['sudo', ...command];
  return spawnSync(program, rest, { stdio: ['ignore', 2, 2] }).status === 0;
}

export function ensureSystemPackages(wanted: readonly string[]): void {
  const missing = missingPackages(wanted);
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(', ')}…`);
  aptGet('update');
  if (aptGet('install', '--yes', '--no-install-recommends', ...missing)) return;
  throw new WatchfulError(
    'unavailable',
    `Some system packages could not be installed. Run: sudo apt-get install ${missing.join(' ')}`,
  );
}

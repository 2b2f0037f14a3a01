import { chmodSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import type { Release } from '../../firmware/system/box-machine.ts';
import type { Tools } from './tools.ts';

export interface Keys {
  key: string;
  certificate: string;
  /** They were made by this build. */
  fresh: boolean;
}

export function defaultKeysFolder(): string {
  return join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'watchful', 'signing');
}

/** The builder's own signing key and certificate, which are made if the folder has neither. */
export async function ensureKeys(folder: string, tools: Tools): Promise<Keys> {
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const missing = [key, certificate].filter((path) => !existsSync(path));
  if (missing.length === 1) {
    throw new WatchfulError('not_found', `${missing[0]} is missing. Restore it, or name an empty folder with --keys.`);
  }
  if (missing.length > 0) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 36500'.split(' ');
    const names = ['-subj', '/CN=Watchful updates', '-keyout', key, '-out', certificate];
    await tools.run('openssl', [...request, ...names], { shared: [folder] });
    chmodSync(key, 0o600);
  }
  return { key, certificate, fresh: missing.length > 0 };
}

/** `work` is an empty folder in the build's cache. */
export async function buildBundle(
  root: string,
  { board, version }: Release,
  keys: Keys,
  to: string,
  work: string,
  tools: Tools,
): Promise<void> {
  mkdirSync(work, { recursive: true });
  linkSync(root, join(work, 'root.img'));
  const manifest = `[update]\ncompatible=watchful-${board}\nversion=${version}\n[bundle]\nformat=verity\n[image.root]\nfilename=root.img\n`;
  writeFileSync(join(work, 'manifest.raucm'), manifest);
  rmSync(to, { force: true });
  const signing = ['--cert', keys.certificate, '--key', keys.key, '--mksquashfs-args=-noD -noF'];
  await tools.run('rauc', ['bundle', ...signing, work, to], { shared: [dirname(keys.key), dirname(to)] });
}

import { hash } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { WatchfulError } from '../firmware/protocol/errors.ts';

export interface Tarball {
  /** `name@version`. */
  tarball: string;
  integrity: string;
}

/** Takes files out of a tarball, into an empty folder. `npm pack` only downloads: it installs and runs nothing. */
export async function unpackTarball(
  { tarball, integrity }: Tarball,
  folder: string,
  { strip = 1, filter = (_path: string): boolean => true } = {},
): Promise<void> {
  await mkdir(folder, { recursive: true });
  await execa('npm', ['pack', '--ignore-scripts', '--silent', tarball], { cwd: folder }).catch((cause: unknown) => {
    const message = `${tarball} could not be fetched. Check that npm can reach its registry.`;
    throw new WatchfulError('unavailable', message, { cause });
  });
  const archive = join(folder, ...(await readdir(folder)));
  if (`sha512-${hash('sha512', await readFile(archive), 'base64')}` !== integrity) {
    throw new WatchfulError('invalid', `${tarball} does not have its pinned hash. Check which registry npm uses.`);
  }
  await extract({ file: archive, cwd: folder, strip, preserveOwner: false, filter });
  await rm(archive);
}

import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { WatchfulError } from '../firmware/protocol/errors.ts';
import { cacheFolder } from '../firmware/system/folders.ts';
import { aptGet } from './system-packages.ts';

export const DEMO_FILE = 'vtest.avi';
const IN_PACKAGE = `./usr/share/doc/opencv-doc/examples/data/${DEMO_FILE}`;

/** The path of PETS 2009 S2L1, taken out of Debian's opencv-doc without installing its 300 MB of pages. */
export async function ensureDemoFootage(): Promise<string> {
  const path = join(cacheFolder(), DEMO_FILE);
  if (existsSync(path)) return path;
  console.error('Fetching the demo footage from opencv-doc…');
  mkdirSync(cacheFolder(), { recursive: true });
  const cwd = mkdtempSync(join(cacheFolder(), 'download-'));
  const download = () =>
    execa('apt-get', ['-o', 'APT::Sandbox::User=root', 'download', 'opencv-doc'], { cwd, stdout: 2 });
  try {
    await download().catch(() => {
      aptGet('update');
      return download();
    });
    await execa('dpkg-deb', ['--fsys-tarfile', ...readdirSync(cwd)], { cwd, buffer: false }).pipe(
      'tar',
      ['-x', IN_PACKAGE],
      { cwd },
    );
    renameSync(join(cwd, IN_PACKAGE), path);
    return path;
  } catch (cause) {
    const remedy = 'Name a camera of your own with --camera "Porch=rtsp://…".';
    throw new WatchfulError('unavailable', `The demo footage (Debian's opencv-doc) could not be fetched. ${remedy}`, {
      cause,
    });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

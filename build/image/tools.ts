// The build's tools are Debian 13's, whatever this machine runs, so that every machine makes the same bytes.
import { execa, type Options } from 'execa';
import { ARCHITECTURES, type Architecture } from '../../board/architectures.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { ensureSystemPackages, SYSTEM_PACKAGES } from '../system-packages.ts';
import { Archive } from './debian.ts';
import { imageCache, stage } from './stage.ts';
import { filesOf } from './tree.ts';

const BUILD_TOOLS = 'binutils cpio dosfstools fdisk grub-common kmod mtools openssl rauc squashfs-tools'.split(' ');

type RunOptions = Options & { shared?: string[]; mayFail?: boolean };

/** Programs from Debian's packages, run in a sandbox. */
export class Tools {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  static async open(name = 'tools', packages = BUILD_TOOLS): Promise<Tools> {
    const own = Object.entries(ARCHITECTURES).find(([, { npm }]) => npm === process.arch)?.[0];
    if (process.platform !== 'linux' || !own) {
      throw new WatchfulError('unavailable', 'Images are built on 64-bit Debian or Ubuntu. Use one, or a virtual one.');
    }
    ensureSystemPackages(SYSTEM_PACKAGES.image);
    const archive = await Archive.open(own as Architecture);
    const wanted = await archive.withDependencies(packages);
    const root = await stage(name, wanted, async (folder) => {
      filesOf(await archive.unpack(wanted))
        .pick(['usr/**', 'etc/**'])
        .write(folder);
    });
    return new Tools(root);
  }

  /** bubblewrap's arguments. The program sees the build's cache and the `shared` folders, and no other of this machine. */
  command(program: string, args: string[], shared: string[] = []): string[] {
    return [
      ...['usr', 'etc'].flatMap((folder) => ['--ro-bind', `${this.root}/${folder}`, `/${folder}`]),
      ...['bin', 'sbin', 'lib', 'lib64'].flatMap((folder) => ['--symlink', `usr/${folder}`, `/${folder}`]),
      ...['--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp', '--die-with-parent'],
      ...[imageCache(), ...shared].flatMap((folder) => ['--bind', folder, folder]),
      ...['--setenv', 'PATH', '/usr/bin:/usr/sbin', '--setenv', 'LC_ALL', 'C', '--setenv', 'TZ', 'UTC'],
      program,
      ...args,
    ];
  }

  async run(program: string, args: string[], { shared, mayFail, ...options }: RunOptions = {}): Promise<string> {
    const result = await execa('bwrap', this.command(program, args, shared), { reject: false, ...options });
    if (!result.failed || mayFail) return String(result.stdout);
    const reason = String(result.stderr || result.shortMessage)
      .trim()
      .split('\n')
      .at(-1);
    const remedy = reason?.startsWith('bwrap:') ? 'Allow user namespaces, or run as root' : 'Check the free disk space';
    throw new WatchfulError('unavailable', `${program} failed: ${reason}. ${remedy}.`);
  }
}

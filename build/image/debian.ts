// Debian's signed packages are fetched by apt and unpacked, never installed. No script of theirs runs, so a build
// needs neither root nor emulation, and is as quick for arm64 as for the machine's own architecture.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import type { Architecture } from '../../board/architectures.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { fingerprint, imageCache, stage } from './stage.ts';

const SIGNED = '[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]';
const DEBIAN_SOURCES = [
  `deb ${SIGNED} http://deb.debian.org/debian trixie main non-free-firmware`,
  `deb ${SIGNED} http://deb.debian.org/debian trixie-backports main non-free-firmware`,
  `deb ${SIGNED} http://deb.debian.org/debian-security trixie-security main non-free-firmware`,
];
const LISTS_FRESH_MS = 24 * 3600_000;

export interface DebianPackage {
  name: string;
  version: string;
  file: string;
}

export interface UnpackedPackage extends DebianPackage {
  folder: string;
}

/** An apt of the build's own, which knows nothing of what this machine has installed. */
export class Archive {
  readonly #folder: string;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  /** `vendorSources` are lines as in sources.list. */
  static async open(architecture: Architecture, vendorSources: string[] = []): Promise<Archive> {
    const sources = [...DEBIAN_SOURCES, ...vendorSources];
    const folder = imageCache('apt', `${architecture}-${fingerprint(sources).slice(0, 16)}`);
    for (const part of ['etc/apt/apt.conf.d', 'etc/apt/preferences.d', 'var/lib/apt/lists/partial', 'var/cache/apt']) {
      mkdirSync(join(folder, part), { recursive: true });
    }
    mkdirSync(imageCache('debs'), { recursive: true });
    const settings = {
      Dir: folder,
      'Dir::State::status': '/dev/null',
      'APT::Architecture': architecture,
      'APT::Architectures': architecture,
      'APT::Install-Recommends': false,
      'APT::Sandbox::User': 'root',
      'Acquire::Languages': 'none',
      'Acquire::Retries': 3,
    };
    const lines = Object.entries(settings).map(([name, value]) => `${name} "${value}";\n`);
    writeFileSync(join(folder, 'apt.conf'), lines.join(''));

    const archive = new Archive(folder);
    const updated = join(folder, 'updated');
    if (Date.now() - (statSync(updated, { throwIfNoEntry: false })?.mtimeMs ?? 0) > LISTS_FRESH_MS) {
      writeFileSync(join(folder, 'etc/apt/sources.list'), `${sources.join('\n')}\n`);
      await archive.#apt(['update', '--error-on=any']);
      writeFileSync(updated, '');
    }
    return archive;
  }

  /** The named packages. `name/suite` picks one from another suite. */
  async named(names: readonly string[]): Promise<DebianPackage[]> {
    return names.length > 0 ? this.#list(['download', ...names]) : [];
  }

  withDependencies(names: readonly string[]): Promise<DebianPackage[]> {
    return this.#list(['install', '--yes', '-o', 'Debug::NoLocking=true', ...names]);
  }

  /** Fetches and unpacks whichever are not in the cache. apt checks each against the archive's signed hashes. */
  async unpack(packages: DebianPackage[]): Promise<UnpackedPackage[]> {
    const missing = packages.filter(({ file }) => !existsSync(imageCache('debs', file)));
    if (missing.length > 0) {
      const partial = mkdtempSync(imageCache('debs', 'partial-'));
      await this.#apt(['download', ...missing.map(({ name, version }) => `${name}=${version}`)], partial);
      for (const { file } of missing) renameSync(join(partial, file), imageCache('debs', file));
      rmSync(partial, { recursive: true });
    }
    const unpacked: UnpackedPackage[] = [];
    for (const entry of packages) {
      const folder = await stage(`unpacked/${basename(entry.file, '.deb')}`, entry.file, async (into) => {
        await execa('dpkg-deb', ['--extract', imageCache('debs', entry.file), into]);
      });
      unpacked.push({ ...entry, folder });
    }
    return unpacked;
  }

  async #list(args: string[]): Promise<DebianPackage[]> {
    const listing = await this.#apt(['--print-uris', '-qq', ...args]);
    return [...listing.matchAll(/^'\S+' (([^_]+)_([^_]+)_\S+\.deb) /gm)]
      .map(([, file = '', name = '', version = '']) => ({ name, version: decodeURIComponent(version), file }))
      .sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  async #apt(args: string[], cwd = this.#folder): Promise<string> {
    const env = { APT_CONFIG: join(this.#folder, 'apt.conf'), LC_ALL: 'C' };
    const { failed, stdout, stderr } = await execa('apt-get', args, { cwd, env, reject: false });
    if (!failed) return stdout;
    const fault = /^E: (.*?)\.?$/m.exec(stderr)?.[1] ?? 'it is not installed, and images are built on Debian or Ubuntu';
    throw new WatchfulError('unavailable', `apt failed: ${fault}. Check the network and the package sources.`);
  }
}

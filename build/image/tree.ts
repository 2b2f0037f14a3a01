import { hash } from 'node:crypto';
import {
  copyFileSync,
  type Dirent,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { fingerprint, imageCache } from './stage.ts';

/** `cached` is a file in the build's cache, whose path changes whenever its contents do. */
export type Entry = (
  | { cached: string }
  | { bytes: Uint8Array | string; executable?: boolean }
  | { link: string }
  | { folder: true }
) & {
  /** The Debian package that it is from. */
  from?: string;
};

/** Node's own recursive listing follows links, and a package's may point out of it. */
function filesIn(folder: string): Dirent[] {
  const listed = readdirSync(folder, { withFileTypes: true });
  return listed.flatMap((file) => (file.isDirectory() ? filesIn(join(folder, file.name)) : [file]));
}

/** A file system that is put together in memory, and written only if no earlier build had the same. */
export class Tree extends Map<string, Entry> {
  static of(folder: string, from?: string): Tree {
    const tree = new Tree();
    for (const file of filesIn(folder)) {
      const source = join(file.parentPath, file.name);
      const path = relative(folder, source);
      if (file.isSymbolicLink()) tree.set(path, { link: readlinkSync(source), from });
      else if (source.startsWith(imageCache())) tree.set(path, { cached: source, from });
      else tree.set(path, { bytes: readFileSync(source), executable: (statSync(source).mode & 0o100) !== 0 });
    }
    return tree;
  }

  /** With what is in /lib, /bin and /sbin placed in /usr, as Debian 13 has it. */
  inUsr(): Tree {
    return new Tree([...this].map(([path, entry]) => [path.replace(/^(?=(lib|s?bin)\/)/, 'usr/'), entry]));
  }

  pick(patterns: readonly string[], leaveOut: readonly string[] = []): Tree {
    const wanted = picomatch([...patterns], { dot: true, ignore: [...leaveOut] });
    return new Tree([...this].filter(([path]) => wanted(path)));
  }

  add(other: Tree, under = ''): this {
    for (const [path, entry] of other) this.set(join(under, path), entry);
    return this;
  }

  #sorted(): [string, Entry][] {
    return [...this].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  get fingerprint(): string {
    const summarise = (entry: Entry) => {
      if ('cached' in entry) return relative(imageCache(), entry.cached);
      return 'bytes' in entry ? [hash('sha256', entry.bytes), entry.executable] : entry;
    };
    return fingerprint(this.#sorted().map(([path, entry]) => [path, summarise(entry)]));
  }

  /** Files of the cache are linked, not copied, unless they are going to be changed. */
  write(folder: string, { copy = false } = {}): string {
    for (const [name, entry] of this.#sorted()) {
      const path = join(folder, name);
      mkdirSync('folder' in entry ? path : dirname(path), { recursive: true });
      if ('cached' in entry) (copy ? copyFileSync : linkSync)(entry.cached, path);
      if ('link' in entry) symlinkSync(entry.link, path);
      if ('bytes' in entry) writeFileSync(path, entry.bytes, { mode: entry.executable ? 0o755 : 0o644 });
    }
    return folder;
  }
}

export const filesOf = (packages: { name: string; folder: string }[]): Tree =>
  packages.reduce((tree, { name, folder }) => tree.add(Tree.of(folder, name).inUsr()), new Tree());

import { basename, dirname, join } from 'node:path';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import type { Tools } from './tools.ts';
import { Tree } from './tree.ts';

const PROGRAMS = [
  '**/*.{so,node}',
  '**/*.so.*',
  'usr/{bin,sbin}/*',
  'usr/lib/{systemd,udev}/*',
  '**/gst-plugin-scanner',
];

async function neededBy(files: Tree, tools: Tools): Promise<string[]> {
  const paths = [...files.pick(PROGRAMS).values()].flatMap((entry) => ('cached' in entry ? [entry.cached] : []));
  if (paths.length === 0) return [];
  // It fails for the scripts among them, and still lists the rest.
  const listing = await tools.run('readelf', ['--dynamic', '--wide', ...paths], { mayFail: true });
  return [...listing.matchAll(/\(NEEDED\).*\[(.+)\]/g)].map(([, name = '']) => name);
}

/** Adds the libraries that the root's programs link to, those that these link to, and so on. */
export async function addLibraries(root: Tree, available: Tree, triplet: string, tools: Tools): Promise<void> {
  const searched = `usr/lib/${triplet}`;
  const offered = available.pick([`${searched}/{,*/}*.so*`]);
  const byName = new Map([...offered.keys()].map((path) => [basename(path), path]));
  const present = new Set([...root.keys()].map((path) => basename(path)));

  for (let fresh = root; fresh.size > 0; root.add(fresh)) {
    const wanted = new Set((await neededBy(fresh, tools)).filter((name) => !present.has(name)));
    fresh = new Tree();
    for (const name of wanted) {
      let path = byName.get(name);
      if (!path) throw new WatchfulError('not_found', `No package of the image has ${name}. Add one to its layer.`);
      present.add(name);
      // Debian would link to a library in a subfolder, such as BLAS, while installing it.
      if (dirname(path) !== searched) fresh.set(join(searched, name), { link: `/${path}` });
      for (let entry = offered.get(path); entry; entry = 'link' in entry ? offered.get(path) : undefined) {
        fresh.set(path, entry);
        if ('link' in entry) path = join(dirname(path), entry.link);
      }
    }
  }
}

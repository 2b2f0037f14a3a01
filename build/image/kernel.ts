import { globSync, lutimesSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BOOT_MODULES, NEEDED_MODULES, UNUSED_MODULES } from '../../board/modules.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import type { Archive, UnpackedPackage } from './debian.ts';
import { projectPath, stage } from './stage.ts';
import type { Tools } from './tools.ts';
import { filesOf, Tree } from './tree.ts';

export interface Kernel {
  packages: UnpackedPackage[];
  /** The kernel, its initramfs and its modules, at their places in the root. */
  files: Tree;
}

/** A `linux-image` package may only point to others. The rest of what it depends on is for installing it. */
async function fetchKernel(names: string[], archive: Archive): Promise<UnpackedPackage[]> {
  const pointers = names.filter((name) => name.startsWith('linux-image'));
  const pointedTo = pointers.length > 0 ? await archive.withDependencies(pointers) : [];
  const parts = pointedTo.filter(({ name }) => /^linux-(base|binary|image|modules)-/.test(name));
  return archive.unpack([...(await archive.named(names.filter((name) => !pointers.includes(name)))), ...parts]);
}

export async function buildKernel(names: string[], archive: Archive, tools: Tools): Promise<Kernel> {
  const packages = await fetchKernel(names, archive);
  const all = filesOf(packages);
  const images = all.pick(['boot/{Image,vmlinuz-*}', 'usr/lib/modules/*/vmlinuz']);
  const image = [...images.values()].find((entry) => 'cached' in entry);
  const version = [...all.pick(['usr/lib/modules/*/modules.builtin']).keys()][0]?.split('/')[3];
  if (!image || !version) throw new WatchfulError('invalid', `${names.join(', ')} holds no kernel. Name another.`);
  const home = `usr/lib/modules/${version}`;
  const modules = all.pick([`${home}/**/*.ko*`, `${home}/modules.{builtin,builtin.modinfo,order}`]);
  const name = names[0]?.replace('/', '-');

  const index = await stage(`modules-${name}`, modules.fingerprint, async (folder) => {
    modules.write(folder);
    await tools.run('depmod', ['--basedir', join(folder, 'usr'), version]);
  });
  const listed = ['dep', 'builtin'].map((list) => readFileSync(join(index, home, `modules.${list}`), 'utf8')).join();
  const lacking = NEEDED_MODULES.filter((module) => !listed.includes(`/${module}.ko`));
  if (lacking.length > 0)
    throw new WatchfulError(
      'invalid',
      `Linux ${version} was built without ${lacking.join(', ')}. Use one that has all.`,
    );
  const needs = new Map(
    readFileSync(join(index, home, 'modules.dep'), 'utf8')
      .split('\n')
      .map((line) => line.split(/:? |:$/).filter(Boolean))
      .map((paths) => [`${home}/${paths[0]}`, paths.map((path) => `${home}/${path}`)]),
  );
  const choose = (patterns: string[]): Tree => {
    const within = (globs: string[]) => globs.map((glob) => `${home}/{kernel,updates}/${glob}{.ko*,/**}`);
    const chosen = new Set(
      [...modules.pick(within(patterns), within(UNUSED_MODULES)).keys()].flatMap((path) => needs.get(path) ?? []),
    );
    return new Tree([...modules].filter(([path]) => chosen.has(path)));
  };
  const indexFiles = Tree.of(index);

  const [busybox] = await archive.unpack(await archive.named(['busybox-static']));
  const early = choose(BOOT_MODULES)
    .add(indexFiles.pick([`${home}/modules.{alias,builtin,dep}`]))
    .set('bin/busybox', { cached: join(busybox?.folder ?? '', 'usr/bin/busybox') })
    .set('init', { bytes: readFileSync(projectPath('overlays/boot/init')), executable: true })
    .set('lib', { link: 'usr/lib' });
  for (const folder of ['dev', 'proc', 'root', 'run', 'sys']) early.set(folder, { folder: true });

  const files = choose(['*'])
    .add(indexFiles.pick([`${home}/modules.{*.bin,builtin.modinfo,devname,softdep}`]))
    .set('boot/vmlinuz', image)
    .set('boot/initrd', { cached: await packInitramfs(`initramfs-${name}`, early, tools), from: busybox?.name });
  return { packages: [...packages, ...(busybox ? [busybox] : [])], files };
}

/** Not compressed: the modules are already, and so is the root that it lies in. */
async function packInitramfs(name: string, tree: Tree, tools: Tools): Promise<string> {
  const made = await stage(name, tree.fingerprint, async (folder) => {
    const cwd = tree.write(join(folder, 'files'), { copy: true });
    const paths = globSync('**', { cwd })
      .filter((path) => !path.startsWith('lib/'))
      .sort();
    for (const path of paths) lutimesSync(join(cwd, path), 0, 0);
    const args = ['--create', '--format=newc', '--reproducible', '--owner=+0:+0', `--directory=${cwd}`];
    await tools.run('cpio', [...args, `--file=${folder}/initrd`], { input: paths.join('\n') });
    rmSync(cwd, { recursive: true });
  });
  return join(made, 'initrd');
}

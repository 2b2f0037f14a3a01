import { lstatSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ARCHITECTURES } from '../../board/architectures.ts';
import type { Board } from '../../board/board.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { RELEASE_FILE, type Release } from '../../firmware/system/box-machine.ts';
import { base } from '../../overlays/base/layer.ts';
import { cameraNode } from '../../overlays/camera-node/layer.ts';
import { hub } from '../../overlays/hub/layer.ts';
import type { Layer, PackageFiles } from '../../overlays/layer.ts';
import type { Archive, UnpackedPackage } from './debian.ts';
import { addLibraries } from './libraries.ts';
import { projectPath, stage } from './stage.ts';
import type { Tools } from './tools.ts';
import { filesOf, Tree } from './tree.ts';

export const PROGRAM_LAYERS = { hub, 'camera-node': cameraNode };

/** As in overlays/base/root/etc/repart.d. */
const SLOT_BYTES = 768 * 2 ** 20;

/** A kernel that panics, or whose initramfs gives up, restarts the box. */
const KERNEL_OPTIONS = 'ro quiet panic=5 systemd.show_status=error';

async function pickFromPackages(wanted: PackageFiles, archive: Archive, leaveOut: string[] = []) {
  const packages = await archive.unpack(await archive.named(Object.keys(wanted)));
  const files = new Tree();
  for (const entry of packages) {
    const picked = filesOf([entry]).pick(wanted[entry.name] ?? [], leaveOut);
    if (picked.size === 0) throw new WatchfulError('not_found', `${entry.file} has none of the files that are wanted.`);
    files.add(picked);
  }
  return { packages, files };
}

function layerFiles(name: string, { links = {}, folders = [], units = {} }: Layer): Tree {
  const files = Tree.of(projectPath('overlays', name, 'root'));
  for (const [path, link] of Object.entries(links)) files.set(path, { link });
  for (const path of folders) files.set(path, { folder: true });
  for (const [target, wanted] of Object.entries(units)) {
    for (const unit of wanted) files.set(`etc/systemd/system/${target}.wants/${unit}`, { link: `../${unit}` });
  }
  return files;
}

/** Debian's part of the root, then `own` with the libraries that it needs, then the layers' files. */
export async function assembleRoot(board: Board, own: Tree, archive: Archive, tools: Tools) {
  const program = PROGRAM_LAYERS[board.program];
  const wanted = { ...base.packages, ...program.packages, ...board.packages };
  const { files, packages } = await pickFromPackages(
    wanted,
    archive,
    [base, program].flatMap((layer) => layer.leaveOut ?? []),
  );
  const withLibraries = Object.keys(wanted).filter((name) => !name.includes('firmware'));
  const libraries = await archive.unpack(await archive.withDependencies(withLibraries));
  await addLibraries(files.add(own), filesOf(libraries), ARCHITECTURES[board.architecture].triplet, tools);
  files.add(layerFiles('base', base)).add(layerFiles(board.program, program));
  return { files, packages: [...packages, ...libraries] };
}

export const kernelOptions = (board: Board): string => `${KERNEL_OPTIONS} ${board.consoles}`.trim();

/** What makes this root one release of one board, which takes only updates that this certificate vouches for. */
export function releaseFiles(board: Board, release: Release, certificate: string): Tree {
  const slots = ['A', 'B'].map(
    (slot, n) => `[slot.root.${n}]\ndevice=/dev/watchful/${slot}\ntype=raw\nbootname=${slot}\n`,
  );
  const rauc = [
    `[system]\ncompatible=watchful-${release.board}\nmin-bundle-version=${release.version}`,
    'bootloader=custom\nbundle-formats=verity\ndata-directory=/data/system/rauc\n',
    // A box that has just started may not know the date.
    '[keyring]\npath=/etc/rauc/keyring.pem\nuse-bundle-signing-time=true\n',
    '[handlers]\nbootloader-custom-backend=/usr/lib/watchful/slots\n',
    ...slots,
  ];
  const texts = {
    [RELEASE_FILE]: JSON.stringify(release),
    'usr/lib/os-release': `ID=watchful\nID_LIKE=debian\nVERSION_ID=${release.version}\nPRETTY_NAME="Watchful ${release.version}"\n`,
    'boot/options.cfg': `set options="${kernelOptions(board)}"\n`,
    'etc/rauc/keyring.pem': readFileSync(certificate),
    'etc/rauc/system.conf': rauc.join('\n'),
  };
  return new Tree(Object.entries(texts).map(([path, bytes]) => [path, { bytes }]));
}

/** The date of every file: that of the newest package, so that it follows from the inputs alone. */
export function newestSeconds(packages: UnpackedPackage[]): number {
  const tops = packages.flatMap(({ folder }) => readdirSync(folder).map((name) => join(folder, name)));
  return Math.floor(Math.max(...tops.map((path) => lstatSync(path).mtimeMs)) / 1000);
}

/** SquashFS with gzip is the one compressed file system that GRUB and every vendor's kernel can both read. */
export async function packRoot(name: string, files: Tree, seconds: number, tools: Tools): Promise<string> {
  const options = [
    ...[
      '-comp',
      'gzip',
      '-Xcompression-level',
      '6',
      '-b',
      '256K',
      '-no-xattrs',
      '-no-hardlinks',
      '-no-exports',
      '-quiet',
    ],
    ...['-all-root', '-root-mode', '755', '-action', 'chmod(go+rX,go-w,ug-s)@true', '-no-progress'],
    ...['-all-time', `${seconds}`, '-mkfs-time', `${seconds}`],
  ];
  const made = await stage(`root-${name}`, [files.fingerprint, options], async (folder) => {
    await tools.run('mksquashfs', [files.write(join(folder, 'files')), join(folder, 'root.img'), ...options]);
    rmSync(join(folder, 'files'), { recursive: true });
  });
  const path = join(made, 'root.img');
  if (statSync(path).size <= SLOT_BYTES) return path;
  throw new WatchfulError('limit', 'The root file system is larger than its slot of 768 MiB. Leave something out.');
}

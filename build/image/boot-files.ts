// The two FAT partitions: the one that the owner sees, and the one that UEFI starts GRUB from.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ARCHITECTURES, type Architecture } from '../../board/architectures.ts';
import type { Board, RaspberryPi } from '../../board/board.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import type { Archive, UnpackedPackage } from './debian.ts';
import type { Kernel } from './kernel.ts';
import { kernelOptions } from './root.ts';
import { projectPath, stage } from './stage.ts';
import type { Tools } from './tools.ts';
import { type Entry, filesOf, Tree } from './tree.ts';

const GRUB_MODULES =
  'configfile echo efi_gop fat gzio linux loadenv normal part_gpt probe reboot regexp sleep squash4 test';

export interface BootFiles {
  files: Tree;
  packages: UnpackedPackage[];
}

export async function efiFiles(architecture: Architecture, archive: Archive, tools: Tools): Promise<BootFiles> {
  const { grub, efiFile } = ARCHITECTURES[architecture];
  const packages = await archive.unpack(await archive.named([`grub-efi-${architecture}-bin`]));
  const modules = join(packages[0]?.folder ?? '', 'usr/lib/grub', grub);
  const args = ['--format', grub, '--directory', modules, '--prefix', '/EFI/BOOT', ...GRUB_MODULES.split(' ')];
  const made = await stage(grub, args, async (folder) => {
    await tools.run('grub-mkimage', ['--output', join(folder, efiFile), ...args]);
  });
  const files = new Tree()
    .set(`EFI/BOOT/${efiFile}`, { cached: join(made, efiFile), from: packages[0]?.name })
    .set('EFI/BOOT/grub.cfg', { bytes: readFileSync(projectPath('overlays/boot/grub.cfg')) })
    .set('grubenv', { bytes: '# GRUB Environment Block\nGOOD=A\nNEXT=\nTRIED=\n'.padEnd(1024, '#') });
  return { files, packages };
}

function only(files: Tree, pattern: string): Entry {
  const entry = [...files.pick([pattern]).values()].find((entry) => 'cached' in entry);
  if (entry) return entry;
  throw new WatchfulError('not_found', `No package of this board has ${basename(pattern)}. Check its package sources.`);
}

/** The kernel's device trees, under the names that the Pi's firmware looks for. */
function deviceTrees({ deviceTrees }: RaspberryPi, kernel: UnpackedPackage[]): Tree {
  const all = filesOf(kernel);
  const trees = new Tree(
    Object.entries(deviceTrees).map(([name, source]) => [name, only(all, `**/broadcom/${source}`)]),
  );
  for (const [path, entry] of all.pick(['**/overlays/{*.dtb,*.dtbo,README}']))
    trees.set(`overlays/${basename(path)}`, entry);
  return trees;
}

/** The Pi's firmware starts U-Boot, which provides UEFI. */
export async function raspberryPiFiles(
  pi: RaspberryPi,
  kernel: UnpackedPackage[],
  archive: Archive,
): Promise<BootFiles> {
  const packages = await archive.unpack(await archive.named(['raspi-firmware', 'u-boot-rpi']));
  const all = filesOf(packages);
  const files = deviceTrees(pi, kernel).set('u-boot.bin', only(all, 'usr/lib/u-boot/rpi_arm64/u-boot.bin'));
  for (const name of pi.firmware) files.set(name, only(all, `usr/lib/raspi-firmware/${name}`));
  files.set('config.txt', {
    bytes: ['arm_64bit=1', 'enable_uart=1', 'kernel=u-boot.bin', ...pi.config, ''].join('\n'),
  });
  // Raspberry Pi Imager adds to this file. GRUB gives the kernel its command line.
  files.set('cmdline.txt', { bytes: '\n' });
  return { files, packages };
}

/** What each slot adds to its root when the Pi's firmware starts the kernel. overlays/base has the script that uses it. */
export function trybootRootFiles(board: Board, kernel: Kernel): Tree {
  const files = deviceTrees(board.raspberryPi as RaspberryPi, kernel.packages);
  return new Tree().add(files.set('cmdline.txt', { bytes: kernelOptions(board) }), 'boot/tryboot');
}

/** The firmware reads a slot's kernel from the folder that `os_prefix` names. */
export function trybootSetupFiles(board: Board, kernel: Kernel, diskId: string): Tree {
  const pi = board.raspberryPi as RaspberryPi;
  const slot = deviceTrees(pi, kernel.packages)
    .set('vmlinuz', only(kernel.files, 'boot/vmlinuz'))
    .set('initrd', only(kernel.files, 'boot/initrd'))
    .set('cmdline.txt', { bytes: `${kernelOptions(board)} rauc.slot=A watchful.disk=${diskId}\n` });
  const config = ['os_prefix=A/', 'arm_64bit=1', 'kernel=vmlinuz', 'initramfs initrd followkernel', ...pi.config, ''];
  return new Tree()
    .add(slot, 'A')
    .set('config.txt', { bytes: config.join('\n') })
    .set('cmdline.txt', { bytes: '\n' });
}

// Stands in for Raspberry Pi's and NVIDIA's archives: Debian's arm64 kernel, under their names and in their layouts.
import { hash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { Archive } from '../../build/image/debian.ts';
import { stage } from '../../build/image/stage.ts';
import { filesOf, Tree } from '../../build/image/tree.ts';

const moved = (tree: Tree, place: (path: string) => string) =>
  new Tree([...tree].map(([path, entry]) => [place(path), entry]));
const standIns = (...paths: string[]) => new Tree(paths.map((path) => [path, { bytes: 'A stand-in.\n' }]));

/** Returns a line for sources.list. */
export async function vendorSource() {
  const archive = await Archive.open('arm64');
  const needs = await archive.withDependencies(['linux-image-arm64']);
  const kernels = await archive.unpack(needs.filter(({ name }) => /^linux-image-\d/.test(name)));
  const kernel = filesOf(kernels);
  const [modules, outOfTree] = ['usr/lib/modules/**', 'usr/lib/modules/*/kernel/drivers/net/ethernet/realtek/**'];
  const packages = {
    'linux-image-rpi-v8': kernel
      .pick(['boot/vmlinuz-*', modules])
      .add(
        standIns('broadcom/bcm2712-rpi-5-b.dtb', 'overlays/bcm2712d0.dtbo', 'overlays/README'),
        'usr/lib/linux-image-rpi',
      ),
    'gstreamer1.0-libcamera': standIns('usr/lib/stand-in/libcamerasrc'),
    'libcamera-ipa': standIns('usr/share/libcamera/ipa/rpi/pisp/imx708.json'),
    'nvidia-l4t-kernel': moved(kernel.pick(['boot/vmlinuz-*', modules], [outOfTree]), (path) =>
      path.replace(/^usr\//, '').replace(/vmlinuz.*/, 'Image'),
    ),
    'nvidia-l4t-kernel-oot-modules': moved(kernel.pick([outOfTree]), (path) =>
      path.slice(4).replace('/kernel/', '/updates/'),
    ),
    'nvidia-l4t-firmware': standIns('lib/firmware/tegra23x/stand-in.bin'),
  };
  // The build's cache knows a package by its name and version.
  const version = `1.${hash(
    'sha256',
    Object.values(packages)
      .map((tree) => tree.fingerprint)
      .join(),
  ).slice(0, 8)}`;

  const source = await stage('test-vendor', version, async (folder) => {
    const index = [];
    for (const [name, files] of Object.entries(packages)) {
      const control = `Package: ${name}\nVersion: ${version}\nArchitecture: arm64\nMaintainer: Watchful\nDescription: A stand-in\n`;
      const [tree, deb] = [
        files.set('DEBIAN/control', { bytes: control }).write(join(folder, name)),
        join(folder, `${name}.deb`),
      ];
      await execa('dpkg-deb', ['--root-owner-group', '-Znone', '--nocheck', '--build', tree, deb]);
      rmSync(tree, { recursive: true });
      const bytes = readFileSync(deb);
      index.push(`${control}Filename: ./${basename(deb)}\nSize: ${bytes.length}\nSHA256: ${hash('sha256', bytes)}\n`);
    }
    writeFileSync(join(folder, 'Packages'), index.join('\n'));
  });
  return `deb [trusted=yes] copy:${source} ./`;
}

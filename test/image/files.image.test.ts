// What can be checked of an image without starting it.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { imageCache } from '../../build/image/stage.ts';
import { hub } from '../../overlays/hub/layer.ts';
import { makeVideo } from '../support/video-files.ts';
import { watchfulJson } from '../support/watchful.ts';
import { emulator, fatFiles, flashBox, partitionsOf, unpackRoot } from './box.ts';
import { type BuildName, built, KEYS, OUT } from './builds.ts';

async function inspect(build: BuildName) {
  const box = await flashBox(`files-${build}`, build);
  onTestFinished(box.close);
  const [, efi, root] = await partitionsOf(box.disk);
  const unsquash = (...args) =>
    emulator.run('unsquashfs', ['-offset', `${root.start * 512}`, ...args], { shared: [OUT] });
  return {
    ...box,
    efi: fatFiles(box.disk, efi.start / 2048),
    listing: await unsquash('-lls', '-d', '', box.disk),
    read: (path) => unsquash('-cat', box.disk, path),
    head: async (bytes) => (await execa('head', ['-c', `${bytes}`, box.disk], { encoding: 'buffer' })).stdout,
  };
}

test('the PC’s download is at most 300 MB, and matches its checksums', async () => {
  const { image, checksums } = built('x86-64');
  expect(statSync(image).size).toBeLessThanOrEqual(300e6);
  await execa('sha256sum', ['--check', checksums], { cwd: dirname(checksums) });
});

test('the same inputs give the same image', async () => {
  const { rootSha256, image } = built('node-rpi-zero2');
  await execa('sh', ['-c', 'rm -r root-node-rpi-zero2@* initramfs-linux-image-arm64@*'], { cwd: imageCache() });
  const out = join(OUT, 'again');
  onTestFinished(() => rmSync(out, { recursive: true }));
  const [again] = await watchfulJson(['image', 'node-rpi-zero2', '--release', '1.0.0', '--keys', KEYS, '--out', out]);
  expect(again.rootSha256).toBe(rootSha256);
  expect(readFileSync(again.image).equals(readFileSync(image))).toBe(true);
});

test('the root has no way to log in, compile or install, and no identity or key', async () => {
  const { listing, read } = await inspect('x86-64');
  expect(listing).toContain('/usr/bin/node');
  expect(listing).not.toMatch(/bin\/(sshd?|login|agetty|su|sudo|passwd|apt|apt-get|dpkg|npm|cc|gcc|perl|python3)$/m);
  expect(listing).not.toMatch(/^-..s|^-.....s|\/etc\/shadow|\/etc\/.*key\.pem/m);
  expect(await read('etc/passwd')).toMatch(/^root:\*:/);
  expect(await read('etc/machine-id')).toBe('');
});

test.runIf(process.arch === 'x64')('the root alone is enough to load every package, and to see people', async () => {
  const box = await flashBox('files-root', 'x86-64');
  onTestFinished(box.close);
  const root = ['--ro-bind', await unpackRoot(box), '/', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp'];
  const inside = [...root, '--ro-bind', await makeVideo(), '/tmp/hall.mp4', '--chdir', '/usr/lib/watchful'];
  const env = { WATCHFUL_CACHE: '/usr/lib/watchful/cache', HOME: '/tmp', ORT_DISABLE_TELEMETRY: '1' };
  const node = (...args) => execa('bwrap', [...inside, '/usr/bin/node', ...args], { env, extendEnv: false });
  for (const name of hub.nodeModules) await node('--eval', `import('${name}')`);
  expect((await node('dist/cli.js', 'replay', '/tmp/hall.mp4', '--camera', 'Hall', '--json')).stdout).toContain(
    '"person"',
  );
});

test('the bill of materials names a licence for everything', () => {
  const { components } = JSON.parse(readFileSync(built('x86-64').materials, 'utf8'));
  const licences = Object.fromEntries(
    components.map(({ name, licenses }) => [name, licenses.map(({ license }) => license.name).join()]),
  );
  expect(licences).toMatchObject({
    systemd: expect.stringContaining('LGPL'),
    zod: 'MIT',
    'MoveNet Lightning': 'Apache-2.0',
  });
  expect(Object.keys(licences).filter((name) => !licences[name] || licences[name].startsWith('Not stated'))).toEqual(
    [],
  );
  // In the hub's bundle, in the browser's, and beside them.
  expect(Object.keys(licences)).toEqual(expect.arrayContaining(['fastify', 'preact', 'onnxruntime-node']));
  for (const name of ['vitest', 'esbuild', '@types/node', '@tensorflow/tfjs-core', 'adm-zip'])
    expect(Object.keys(licences)).not.toContain(name);
});

test.each([
  ['rpi4', ['start4.elf', 'fixup4.dat', 'bcm2711-rpi-4-b.dtb']],
  ['rpi5', ['bcm2712-rpi-5-b.dtb']],
  ['node-rpi-zero2', ['bootcode.bin', 'start.elf', 'fixup.dat', 'bcm2710-rpi-zero-2-w.dtb']],
] as const)('%s has what the Pi’s firmware looks for, and a manifest for Imager', async (build, wanted) => {
  const { card, efi } = await inspect(build);
  const kernel = /^kernel=(.+)/m.exec(await card.read('config.txt'))[1];
  expect(await card.list()).toEqual(expect.arrayContaining([...wanted, kernel, 'cmdline.txt', 'watchful.txt']));
  expect(await efi.list('EFI/BOOT')).toContain('EFI/BOOT/BOOTAA64.EFI');
  const [listed] = JSON.parse(readFileSync(built(build).manifest, 'utf8')).os_list;
  expect(listed.init_format).toBe('cloudinit');
  expect(readFileSync(built(build).checksums, 'utf8')).toContain(listed.image_download_sha256);
});

test('the Zero 2’s boot ROM finds a FAT partition in the MBR', async () => {
  const start = Buffer.from(await (await inspect('node-rpi-zero2')).head(2 ** 21));
  const at = start.readUInt32LE(446 + 8) * 512;
  expect([start[446 + 4], start.toString('latin1', at + 54, at + 59)]).toEqual([0x0e, 'FAT16']);
});

test('the Jetson has what its UEFI looks for, and takes the vendor’s kernel from a package source', async () => {
  const plain = await inspect('jetson-orin');
  expect(await plain.efi.list('EFI/BOOT')).toContain('EFI/BOOT/BOOTAA64.EFI');
  expect(await plain.read('boot/options.cfg')).toContain('console=ttyTCU0,115200');
  expect(built('jetson-orin').notes.join()).toContain('--vendor');
  const { listing } = await inspect('jetson-vendor');
  for (const path of ['/boot/vmlinuz', '/updates/drivers/net/ethernet/realtek/r8169.ko', '/usr/lib/firmware/tegra23x/'])
    expect(listing).toContain(path);
  expect(readFileSync(built('jetson-vendor').materials, 'utf8')).toContain('nvidia-l4t-kernel');
});

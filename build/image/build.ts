import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Board } from '../../board/board.ts';
import { BOARDS, type BoardName } from '../../board/boards.ts';
import type { Offer } from '../../firmware/system/box-channel.ts';
import { CARD_FILE, paddedCard } from '../../flash/card-text.ts';
import { efiFiles, raspberryPiFiles } from './boot-files.ts';
import { Archive } from './debian.ts';
import { buildDisk, compress } from './disk.ts';
import { buildKernel } from './kernel.ts';
import { billOfMaterials, listMaterials } from './materials.ts';
import { programFiles } from './program.ts';
import { assembleRoot, newestSeconds, PROGRAM_LAYERS, packRoot, releaseFiles } from './root.ts';
import { buildBundle, ensureKeys } from './signing.ts';
import { hashFile, imageCache } from './stage.ts';
import { Tools } from './tools.ts';
import { Tree } from './tree.ts';

export interface ImageOrder {
  board: BoardName;
  version: string;
  out: string;
  keys: string;
  /** Lines as in sources.list. With any, the board is built as its `vendor` says. */
  vendor: string[];
  /** Folders whose files go on top of the root. */
  overlays: string[];
  runtime?: string;
}

export interface BuiltImage {
  image: string;
  bundle: string;
  materials: string;
  checksums: string;
  /** For Raspberry Pi Imager. */
  manifest?: string;
  rootSha256: string;
  /** What the builder should know. */
  notes: string[];
}

export async function buildImage(order: ImageOrder, step: (text: string) => void): Promise<BuiltImage> {
  const declared: Board = BOARDS[order.board];
  const board = order.vendor.length > 0 ? { ...declared, ...declared.vendor } : declared;
  const release = { board: order.board, version: order.version, program: board.program };
  const overlays = order.overlays.map((folder) => Tree.of(folder).inUsr());
  mkdirSync(order.out, { recursive: true });

  step('Fetching the build tools');
  const tools = await Tools.open();
  const keys = await ensureKeys(order.keys, tools);
  const archive = await Archive.open(board.architecture, order.vendor);
  step('Preparing the kernel and the boot loader');
  const kernel = await buildKernel(board.kernel, archive, tools);
  const efi = await efiFiles(board.architecture, archive, tools);
  const pi = board.raspberryPi && (await raspberryPiFiles(board.raspberryPi, kernel.packages, archive));
  step('Collecting Watchful and Node');
  const program = await programFiles(PROGRAM_LAYERS[board.program], board.architecture, order.runtime);
  step('Collecting Debian’s files');
  const { files, packages } = await assembleRoot(board, program.add(kernel.files), archive, tools);
  packages.push(...kernel.packages, ...efi.packages, ...(pi?.packages ?? []));
  const setup = new Tree(pi?.files).set(CARD_FILE, { bytes: paddedCard(board.program) });
  const materials = listMaterials(board, [files, efi.files, setup], packages, order.runtime);
  for (const top of [materials.notices, releaseFiles(board, release, keys.certificate), ...overlays]) files.add(top);
  step('Packing the root file system');
  const seconds = newestSeconds(packages);
  const root = await packRoot(order.board, files, seconds, tools);
  const rootSha256 = await hashFile(root);

  const output = (ending: string) => join(order.out, `watchful-${order.board}-${order.version}${ending}`);
  const built = { image: output('.img.gz'), bundle: output('.raucb'), materials: output('.cdx.json') };
  const work = mkdtempSync(imageCache('work-'));
  const writeJson = (path: string, value: object) => writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
  try {
    step('Signing the update');
    await buildBundle(root, release, keys, built.bundle, join(work, 'bundle'), tools);
    step('Writing the image');
    const disk = await buildDisk(board, { setup, efi: efi.files, root, seed: rootSha256, seconds }, work, tools);
    const diskSha256 = await compress(disk, built.image);
    writeJson(built.materials, billOfMaterials(release, materials));
    const sums = await Promise.all(Object.values(built).map(hashFile));
    writeFileSync(
      output('.sha256'),
      Object.values(built)
        .map((path, n) => `${sums[n]}  ${basename(path)}\n`)
        .join(''),
    );
    const offer: Offer = { version: order.version, bundle: basename(built.bundle), bytes: statSync(built.bundle).size };
    writeJson(join(order.out, `${order.board}.json`), offer);

    const manifest = board.raspberryPi && output('.rpi-imager-manifest');
    if (manifest) {
      const system = {
        name: `Watchful ${order.version}`,
        description: board.title,
        url: pathToFileURL(built.image).href,
        icon: '',
        release_date: new Date(seconds * 1000).toISOString().slice(0, 10),
        extract_size: statSync(disk).size,
        extract_sha256: diskSha256,
        image_download_size: statSync(built.image).size,
        image_download_sha256: sums[0],
        devices: [board.raspberryPi?.imagerDevice],
        init_format: 'cloudinit',
      };
      const device = { name: board.title, tags: system.devices, description: '', icon: '', matching_type: 'inclusive' };
      writeJson(manifest, { imager: { devices: [device] }, os_list: [system] });
    }
    const notes = [
      keys.fresh && `A signing key was made in ${order.keys}. Back it up: these boxes take only updates that it signs.`,
      order.vendor.length === 0 && board.withoutVendor,
    ].filter((note) => typeof note === 'string');
    return { ...built, checksums: output('.sha256'), manifest, rootSha256, notes };
  } finally {
    rmSync(work, { recursive: true });
  }
}

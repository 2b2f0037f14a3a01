import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../board/board.ts';
import { BOARDS, type BoardName } from '../../board/boards.ts';
import { CARD_FILE, paddedCard } from '../../flash/card-text.ts';
import { efiFiles, raspberryPiFiles, trybootRootFiles, trybootSetupFiles } from './boot-files.ts';
import { Archive } from './debian.ts';
import { buildDisk, compress, fatId } from './disk.ts';
import { buildKernel } from './kernel.ts';
import { billOfMaterials, listMaterials } from './materials.ts';
import { programFiles } from './program.ts';
import { imagerManifest, writeChecksums, writeJson, writeOffer } from './results.ts';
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
  const pi = board.raspberryPi;
  const uBoot = pi && !pi.tryboot ? await raspberryPiFiles(pi, kernel.packages, archive) : undefined;
  if (pi?.tryboot) kernel.files.add(trybootRootFiles(board, kernel));
  step('Collecting Watchful and Node');
  const program = await programFiles(PROGRAM_LAYERS[board.program], board.architecture, order.runtime);
  step('Collecting Debian’s files');
  const { files, packages } = await assembleRoot(board, program.add(kernel.files), archive, tools);
  packages.push(...kernel.packages, ...efi.packages, ...(uBoot?.packages ?? []));
  const setup = new Tree(uBoot?.files).set(CARD_FILE, { bytes: paddedCard(board.program) });
  const materials = listMaterials(board, [files, efi.files, setup], packages, order.runtime);
  for (const top of [materials.notices, releaseFiles(board, release, keys.certificate), ...overlays]) files.add(top);
  step('Packing the root file system');
  const seconds = newestSeconds(packages);
  const root = await packRoot(order.board, files, seconds, tools);
  const rootSha256 = await hashFile(root);

  if (pi?.tryboot) setup.add(trybootSetupFiles(board, kernel, fatId(rootSha256, 'efi')));

  const output = (ending: string) => join(order.out, `watchful-${order.board}-${order.version}${ending}`);
  const built = { image: output('.img.gz'), bundle: output('.raucb'), materials: output('.cdx.json') };
  const [checksums, manifest] = [output('.sha256'), pi && output('.imager.json')];
  const work = mkdtempSync(imageCache('work-'));
  try {
    step('Signing the update');
    await buildBundle(root, release, keys, built.bundle, join(work, 'bundle'), tools);
    step('Writing the image');
    const disk = await buildDisk(board, { setup, efi: efi.files, root, seed: rootSha256, seconds }, work, tools);
    await compress(disk, built.image);
    const entry = { name: `Watchful ${order.version}`, title: board.title, seconds, image: built.image, disk };
    if (pi && manifest) writeJson(manifest, await imagerManifest({ ...entry, device: pi.imagerDevice }));
  } finally {
    rmSync(work, { recursive: true });
  }
  writeJson(built.materials, billOfMaterials(release, materials));
  await writeChecksums(checksums, Object.values(built));
  writeOffer(release, built.bundle);
  const notes = [
    keys.fresh && `A signing key was made in ${order.keys}. Back it up: these boxes take only updates that it signs.`,
    order.vendor.length === 0 && board.withoutVendor,
  ].filter((note) => typeof note === 'string');
  return { ...built, checksums, manifest, rootSha256, notes };
}

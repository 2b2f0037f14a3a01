import { createReadStream, createWriteStream, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { ARCHITECTURES } from '../../board/architectures.ts';
import type { Board } from '../../board/board.ts';
import { fingerprint } from './stage.ts';
import type { Tools } from './tools.ts';
import type { Tree } from './tree.ts';

const [SECTOR, MiB] = [512, 2 ** 20];
const BASIC_DATA = 'EBD0A0A2-B9E5-4433-87C0-68B6B72699C7';

export interface DiskContents {
  setup: Tree;
  efi: Tree;
  root: string;
  /** What the disk's identifiers are made from. */
  seed: string;
  seconds: number;
}

/** The serial number of a FAT partition, as Linux shows it. The initramfs finds its disk by that of `efi`. */
export function fatId(seed: string, name: 'setup' | 'efi'): string {
  return fingerprint([seed, name])
    .toUpperCase()
    .replace(/(.{4})(.{4}).*/, '$1-$2');
}

/** Makes the image in the folder `work`. It ends with slot A: the first start adds the rest. */
export async function buildDisk(board: Board, contents: DiskContents, work: string, tools: Tools): Promise<string> {
  const path = join(work, 'disk.img');
  const uuid = (what: string) =>
    fingerprint([contents.seed, what]).replace(/(.{8})(.{4}).(...).(...)(.{12}).*/, '$1-$2-4$3-8$4-$5');
  const options = { env: { SOURCE_DATE_EPOCH: `${contents.seconds}` } };

  async function fat(name: 'setup' | 'efi', label: string, bits: number, mebibytes: number): Promise<string> {
    const [image, folder] = [join(work, `${name}.img`), contents[name].write(join(work, name))];
    const format = [
      '--invariant',
      '-C',
      '-F',
      `${bits}`,
      '-n',
      label,
      '-i',
      fatId(contents.seed, name).replace('-', ''),
    ];
    await tools.run('mkfs.fat', [...format, image, `${mebibytes * 1024}`], options);
    await tools.run(
      'mcopy',
      ['-s', '-i', image, ...readdirSync(folder).map((file) => join(folder, file)), '::'],
      options,
    );
    return image;
  }

  const partitions = [
    // Not the EFI partition, because Windows and macOS hide that one.
    {
      name: 'watchful-setup',
      type: BASIC_DATA,
      image: await fat('setup', 'WATCHFUL', 16, board.raspberryPi?.tryboot ? 192 : 32),
    },
    { name: 'watchful-efi', type: 'U', image: await fat('efi', 'EFI', 32, 36) },
    { name: 'watchful-a', type: ARCHITECTURES[board.architecture].rootType, image: contents.root },
  ];
  let end = MiB;
  const placed = partitions.map((partition) => {
    const [start, size] = [end, Math.ceil(statSync(partition.image).size / MiB) * MiB];
    end += size;
    return { ...partition, start, size };
  });
  writeFileSync(path, '');
  truncateSync(path, end + MiB);
  const rows = placed.map(
    ({ name, type, start, size }) =>
      `start=${start / SECTOR},size=${size / SECTOR},type=${type},name=${name},uuid=${uuid(name)}`,
  );
  await tools.run('sfdisk', ['--quiet', '--no-tell-kernel', path], {
    input: ['label: gpt', `label-id: ${uuid('disk')}`, ...rows, ''].join('\n'),
  });
  for (const { image, start } of placed)
    await pipeline(createReadStream(image), createWriteStream(path, { flags: 'r+', start }));
  if (board.raspberryPi?.needsMbr) await addHybridMbr(path, placed[0]?.size ?? 0);
  return path;
}

/** The boot ROM of a Pi before the 4 reads only an MBR. This one lists the first partition, then protects the GPT. */
async function addHybridMbr(path: string, setupBytes: number): Promise<void> {
  const entry = (type: number, first: number, sectors: number): Buffer => {
    const bytes = Buffer.from([0, 0xfe, 0xff, 0xff, type, 0xfe, 0xff, 0xff, ...new Uint8Array(8)]);
    bytes.writeUInt32LE(first, 8);
    bytes.writeUInt32LE(sectors, 12);
    return bytes;
  };
  const file = await open(path, 'r+');
  await file.writev([entry(0x0e, MiB / SECTOR, setupBytes / SECTOR), entry(0xee, 1, MiB / SECTOR - 1)], 446);
  await file.close();
}

/** Lightly, since the root is compressed already. */
export function compress(image: string, to: string): Promise<void> {
  const source = createReadStream(image, { highWaterMark: MiB });
  return pipeline(source, createGzip({ level: 1, chunkSize: MiB }), createWriteStream(to));
}

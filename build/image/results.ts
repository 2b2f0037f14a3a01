// What goes with an image: checksums, the update channel's offer, and a manifest for Raspberry Pi Imager.
import { statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Offer } from '../../firmware/system/box-channel.ts';
import type { Release } from '../../firmware/system/box-machine.ts';
import { hashFile } from './stage.ts';

export const writeJson = (path: string, value: object): void =>
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);

/** As `sha256sum --check` reads them. */
export async function writeChecksums(path: string, files: string[]): Promise<void> {
  const lines = await Promise.all(files.map(async (file) => `${await hashFile(file)}  ${basename(file)}\n`));
  writeFileSync(path, lines.join(''));
}

export function writeOffer({ board, version }: Release, bundle: string): void {
  const offer: Offer = { version, bundle: basename(bundle), bytes: statSync(bundle).size };
  writeJson(join(dirname(bundle), `${board}.json`), offer);
}

export interface ImagerEntry {
  name: string;
  title: string;
  device: string;
  seconds: number;
  image: string;
  /** The image before it was compressed. */
  disk: string;
}

/** Imager 2 offers its settings only for an image whose manifest has `init_format`. */
export async function imagerManifest({ name, title, device, seconds, image, disk }: ImagerEntry): Promise<object> {
  const system = {
    name,
    description: title,
    url: pathToFileURL(image).href,
    icon: '',
    release_date: new Date(seconds * 1000).toISOString().slice(0, 10),
    extract_size: statSync(disk).size,
    extract_sha256: await hashFile(disk),
    image_download_size: statSync(image).size,
    image_download_sha256: await hashFile(image),
    devices: [device],
    init_format: 'cloudinit',
  };
  const model = { name: title, tags: [device], description: '', icon: '', matching_type: 'inclusive' };
  return { imager: { devices: [model] }, os_list: [system] };
}

// Pictures and animations as video. GStreamer has no parser for the first, and its GIF reader never reaches the end.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { WatchfulError } from '../protocol/errors.ts';
import type { Packet } from './frame.ts';
import { stillPacket } from './still.ts';

const SIGNATURES = /^(474946383[79]61|ffd8ff|89504e47)/;
const DEFAULT_DELAY_MS = 100;

export async function isPictureFile(path: string): Promise<boolean> {
  const head = await buffer(createReadStream(path, { end: 7 })).catch((cause) => {
    throw new WatchfulError('invalid', `${path} cannot be read. Check its permissions.`, { cause });
  });
  return SIGNATURES.test(head.toString('hex'));
}

export async function* readPictures(path: string, startMs: number): AsyncGenerator<Packet> {
  const { default: sharp } = await import('sharp');
  const image = sharp(path, { animated: true, autoOrient: true }).flatten().toColourspace('srgb').raw();
  const [{ delay, pages = 1 }, { data, info }] = await Promise.all([
    image.metadata(),
    image.toBuffer({ resolveWithObject: true }),
  ]).catch((cause) => {
    throw new WatchfulError('invalid', `${path} is damaged or too large to be read. Use MP4, MKV or AVI.`, { cause });
  });
  const raw = { width: info.width, height: info.height / pages, channels: info.channels };
  const pageBytes = data.length / pages;
  for (let page = 0, atMs = startMs; page < pages; atMs += delay?.[page] || DEFAULT_DELAY_MS, page++) {
    const pixels = data.subarray(page * pageBytes, (page + 1) * pageBytes);
    yield stillPacket(await sharp(pixels, { raw }).jpeg({ quality: 95 }).toBuffer(), atMs);
  }
}

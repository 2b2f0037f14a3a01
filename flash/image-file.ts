import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { WatchfulError } from '../firmware/protocol/errors.ts';
import type { Release } from '../firmware/system/box-machine.ts';
import { FIRST_LINES } from './card-text.ts';

const MiB = 2 ** 20;

export interface ImageFile {
  path: string;
  program: Release['program'];
  /** Once it is unpacked. */
  bytes: number;
  /** Where watchful.txt lies in it. */
  cardOffset: number;
}

export function readImage(path: string, onPacked: (piece: Buffer | string) => void = () => {}): Readable {
  const file = createReadStream(path, { highWaterMark: MiB }).on('data', onPacked);
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: MiB }), () => {}) : file;
}

/** The SHA-256 that the build listed for this file, if its list lies beside it. */
function listedHash(path: string): string | undefined {
  const list = path.replace(/\.img(\.gz)?$/i, '.sha256');
  const lines = list !== path && existsSync(list) ? readFileSync(list, 'utf8').split(/\r?\n/) : [];
  return lines
    .find((line) => line.slice(66) === basename(path))
    ?.slice(0, 64)
    .toLowerCase();
}

/** Reads the whole image, so that a damaged one is refused before anything is written over. */
export async function inspectImage(path: string, show: (fraction: number) => void): Promise<ImageFile> {
  const refuse = (why: string) => new WatchfulError('invalid', `${basename(path)} ${why}.`);
  const [hash, packedBytes] = [createHash('sha256'), statSync(path).size];
  let [read, bytes, end] = [0, 0, Buffer.alloc(0)];
  let card: Pick<ImageFile, 'program' | 'cardOffset'> | undefined;
  const pieces = readImage(path, (piece) => {
    hash.update(piece);
    read += piece.length;
    show(read / packedBytes);
  });
  try {
    for await (const piece of pieces) {
      // With the end of the piece before, in case what is looked for lies across the two.
      const joined = Buffer.concat([end, piece]);
      for (const [program, line] of card ? [] : Object.entries(FIRST_LINES)) {
        const at = joined.indexOf(line);
        if (at >= 0) card = { program: program as Release['program'], cardOffset: bytes - end.length + at };
      }
      end = joined.subarray(-512);
      bytes += piece.length;
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_')
      ? refuse('is damaged or cut short. Fetch it again')
      : error;
  }
  if (!card || card.cardOffset % 512 !== 0)
    throw refuse('is not a Watchful image. Name the .img.gz that "watchful image" made');
  // An image ends with the second copy of its partition table.
  if (!end.toString('latin1').startsWith('EFI PART')) throw refuse('is cut short. Fetch it again');
  const listed = listedHash(path);
  if (listed && listed !== hash.digest('hex')) throw refuse('does not match its .sha256 file. Fetch it again');
  return { path, bytes, ...card };
}

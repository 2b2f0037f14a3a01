import { createHash } from 'node:crypto';
import { constants, open } from 'node:fs/promises';
import { WatchfulError } from '../firmware/protocol/errors.ts';
import type { Target } from './drives.ts';
import { type ImageFile, readImage } from './image-file.ts';

const MiB = 2 ** 20;

/** A file is made this long, without taking the room, so that a virtual machine can start from it. */
const FILE_BYTES = 8 * 1024 * MiB;

/** The kernel would otherwise take in the whole image at once, and progress would say nothing. */
const SYNC_EVERY_BYTES = 16 * MiB;

type Show = (fraction: number) => void;

/** Writes the image with `card` in place of its watchful.txt. Returns the SHA-256 of what was written. */
export async function writeImage(image: ImageFile, card: Buffer, { path, drive }: Target, show: Show): Promise<string> {
  // For a drive, O_EXCL has the kernel refuse one that anything has mounted or taken since it was checked.
  const file = await open(path, drive ? constants.O_WRONLY | constants.O_EXCL : 'w', 0o600).catch((error) => {
    if (error.code === 'EBUSY') throw new WatchfulError('unavailable', `${path} is in use. Unmount it, and try again.`);
    if (error.code === 'EACCES' && drive)
      throw new WatchfulError('forbidden', `Only root may write ${path}. Use sudo.`);
    throw error;
  });
  const hash = createHash('sha256');
  let [at, synced] = [0, 0];
  try {
    for await (const piece of readImage(image.path)) {
      const from = image.cardOffset - at;
      if (from < piece.length && from + card.length > 0) card.copy(piece, Math.max(from, 0), Math.max(-from, 0));
      hash.update(piece);
      await file.writeFile(piece);
      at += piece.length;
      if (drive && at - synced >= SYNC_EVERY_BYTES) {
        await file.datasync();
        synced = at;
      }
      show(at / image.bytes);
    }
    // What a drive held before may have a partition table at its end, which firmware could take for this one's copy.
    if (drive) await file.write(Buffer.alloc(MiB), 0, MiB, drive.size - MiB);
    else await file.truncate(FILE_BYTES);
    await file.sync();
  } finally {
    await file.close();
  }
  return hash.digest('hex');
}

export async function verifyImage(bytes: number, expected: string, { path, drive }: Target, show: Show): Promise<void> {
  // O_DIRECT reads the drive and not the kernel's memory of it. It needs aligned memory, which WebAssembly's is.
  const buffer = new Uint8Array(new WebAssembly.Memory({ initial: MiB / 65_536 }).buffer);
  const file = await open(path, constants.O_RDONLY | (drive ? constants.O_DIRECT : 0));
  const hash = createHash('sha256');
  try {
    for (let at = 0; at < bytes; at += MiB) {
      const { bytesRead } = await file.read(buffer, 0, MiB, at);
      hash.update(buffer.subarray(0, Math.min(bytesRead, bytes - at)));
      show(at / bytes);
    }
  } finally {
    await file.close();
  }
  if (hash.digest('hex') === expected) return;
  throw new WatchfulError('unavailable', `${path} does not read back as it was written. Try another card or reader.`);
}

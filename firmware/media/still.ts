import { WatchfulError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { formatOf, type Packet } from './frame.ts';

const PNG_SIGNATURE = 0x89504e47;
const JPEG_START = 0xffd8;
/** The markers from C0 to CF begin a frame, but for these three. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

interface Header {
  type: string;
  width: number;
  height: number;
}

function readHeader(image: Uint8Array): Header | undefined {
  if (image.length < 24) return undefined;
  const bytes = new DataView(image.buffer, image.byteOffset, image.length);
  if (bytes.getUint32(0) === PNG_SIGNATURE) {
    return { type: 'image/png', width: bytes.getUint32(16), height: bytes.getUint32(20) };
  }
  if (bytes.getUint16(0) !== JPEG_START) return undefined;
  for (let at = 2; at + 9 <= image.length && image[at] === 0xff; ) {
    const marker = bytes.getUint8(at + 1);
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker)) {
      return { type: 'image/jpeg', width: bytes.getUint16(at + 7), height: bytes.getUint16(at + 5) };
    }
    at += marker === 0xff ? 1 : 2 + bytes.getUint16(at + 2);
  }
  return undefined;
}

/** Wraps a JPEG or PNG picture. Its size is checked from its header, before any memory is spent on it. */
export function stillPacket(image: Uint8Array, atMs: number): Packet {
  const header = readHeader(image);
  if (!header) throw new WatchfulError('invalid', 'The picture is not a JPEG or PNG. Set the camera to send JPEG.');
  if (header.width * header.height > LIMITS.picturePixels) {
    const limit = `${LIMITS.picturePixels / 1e6} megapixels`;
    throw new WatchfulError('limit', `The picture is larger than ${limit}. Lower the camera's resolution.`);
  }
  const format = formatOf(`${header.type},width=${header.width},height=${header.height},framerate=0/1`);
  return { atMs, data: image, keyframe: true, format };
}

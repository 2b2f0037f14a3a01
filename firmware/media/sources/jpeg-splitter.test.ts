import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { WatchfulError } from '../../protocol/errors.ts';
import { stillPacket } from '../still.ts';
import { JpegSplitter } from './jpeg-splitter.ts';

const picture = (background, options = {}) =>
  sharp({ create: { width: 64, height: 48, channels: 3, background } })
    .jpeg(options)
    .toBuffer();
const [red, green] = [await picture('red'), await picture('green', { progressive: true })];
const segmentHead = Buffer.from([0xff, 0xe1, (red.length + 2) >> 8, (red.length + 2) & 255]);
const withThumbnail = Buffer.concat([green.subarray(0, 2), segmentHead, red, green.subarray(2)]);
const BOUNDARY = Buffer.from('\r\n--frame\r\nContent-Length: 7\r\n\r\n');

function split(bytes, size) {
  const splitter = new JpegSplitter();
  const pictures = [];
  for (let at = 0; at < bytes.length; at += size) pictures.push(...splitter.add(bytes.subarray(at, at + size)));
  return pictures.map((found) => Buffer.from(found));
}

test('pictures come out whole however they are cut up, and one that breaks off costs only itself', () => {
  const stream = Buffer.concat([red, withThumbnail, red.subarray(0, -6), green].flatMap((part) => [BOUNDARY, part]));
  for (const size of [1, 2, 3, 7, 100, 9999]) expect(split(stream, size)).toEqual([red, withThumbnail, green]);
});

test('any bytes are survived, and the pictures after them are found', async () => {
  const piece = fc.oneof(
    fc.uint8Array(),
    fc.nat(red.length).map((end) => red.subarray(0, end)),
  );
  const after = Buffer.concat(Array(300).fill(red));
  await fc.assert(
    fc.property(fc.array(piece), fc.integer({ min: 50, max: 5000 }), (pieces, size) => {
      const pictures = split(Buffer.concat([...pieces, after]), size);
      expect(pictures.at(-1)).toEqual(red);
      for (const bytes of pieces) {
        try {
          stillPacket(bytes, 0);
        } catch (error) {
          expect(error).toBeInstanceOf(WatchfulError);
        }
      }
    }),
    { seed: 3, numRuns: 100 },
  );
});

test('a picture past the limit is refused from its header', () => {
  const huge = Buffer.from(red);
  huge.writeUInt32BE(0x27102710, huge.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  expect(() => stillPacket(huge, 0)).toThrow('larger than 50 megapixels');
});

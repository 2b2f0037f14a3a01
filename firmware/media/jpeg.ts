import { FEED_SINK, Feed } from './feed.ts';
import type { Frame } from './frame.ts';
import { fittedCaps, frameInput } from './pixels.ts';

export async function encodeJpeg(frame: Frame, { maxWidth = 1280, quality = 80 } = {}): Promise<Uint8Array> {
  const fullRange = `${fittedCaps(frame, maxWidth)},colorimetry=1:4:0:0`;
  const convert = 'videoscale name=entrance add-borders=false ! videoconvert';
  const feed = new Feed(`${convert} ! ${fullRange} ! jpegenc quality=${quality} ! ${FEED_SINK}`);
  try {
    await feed.push(frameInput(frame, 0));
    feed.check();
    const jpeg = feed.pull()?.data;
    if (!jpeg) throw new Error(`A picture of ${frame.width} × ${frame.height} could not be encoded.`);
    return jpeg;
  } finally {
    await feed.close();
  }
}

import { stat } from 'node:fs/promises';
import { WatchfulError } from '../protocol/errors.ts';
import { PARSERS, softwareDecoder } from './codecs.ts';
import { type Format, formatOf, type Packet } from './frame.ts';
import { isPictureFile, readPictures } from './picture-file.ts';
import { Pipeline } from './pipeline.ts';

/** A bare stream may carry no times at all. */
const DEFAULT_FRAME_MS = 40;
const INSTANT_MS = 0.05;
/** A file that is cut before its first picture sometimes stops with neither an error nor an end. */
const FIRST_WITHIN_MS = 10_000;

function route(caps: string): string | undefined {
  const format = formatOf(caps);
  return softwareDecoder(format) && (PARSERS[format.codec] ?? 'identity');
}

async function checkIsFile(path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new WatchfulError('not_found', `There is no file at ${path}. Check the path.`);
  if (!found.isFile()) throw new WatchfulError('invalid', `${path} is not a file. Name a video file.`);
}

/** A file's video as fast as it is read, in decoding order. Its first packet has the time `startMs`. */
export async function* readVideo(path: string, { startMs = 0 } = {}): AsyncGenerator<Packet> {
  await checkIsFile(path);
  if (await isPictureFile(path)) return yield* readPictures(path, startMs);
  const pipeline = new Pipeline(
    'filesrc name=file ! parsebin name=streams  appsink name=sink sync=false max-buffers=16',
  );
  pipeline.set('file', 'location', path);
  pipeline.routeFirstStream('streams', route);
  const notVideo = (cause?: unknown): WatchfulError =>
    new WatchfulError('invalid', `${path} is not a video that can be read. Use MP4, MKV or AVI.`, { cause });
  let format: Format | undefined;
  let firstMs: number | undefined;
  let expectedMs = 0;
  let early = 0;
  try {
    await pipeline.play();
    for (let sample = await pipeline.next(FIRST_WITHIN_MS); sample; sample = await pipeline.next()) {
      const { data, keyframe, caps, ptsMs, dtsMs, durationMs, shownFromMs } = sample;
      const fileMs = ptsMs ?? dtsMs ?? expectedMs;
      expectedMs = fileMs + (durationMs || DEFAULT_FRAME_MS);
      firstMs ??= Math.max(fileMs, shownFromMs);
      // A file that was cut between keyframes keeps the pictures before the cut. They pass in an instant.
      const sinceMs = fileMs < firstMs ? INSTANT_MS * early++ : Math.max(fileMs - firstMs, INSTANT_MS * early);
      if (format?.caps !== caps) format = formatOf(caps);
      yield { atMs: startMs + sinceMs, data, keyframe, format };
    }
  } catch (cause) {
    // A recording that was cut short is good up to the cut.
    if (!format) throw notVideo(cause);
  } finally {
    await pipeline.close();
  }
  if (!format) throw notVideo();
}

// Writes clips. They have no sound.
import type { Polygon } from '../protocol/fields.ts';
import { Decoder, everyMs } from './decoder.ts';
import { Feed, type Input } from './feed.ts';
import type { Format, Packet } from './frame.ts';
import { fittedCaps, frameInput } from './pixels.ts';

const MUX = 'mp4mux ! filesink name=file async=false';
const ENCODER = 'x264enc speed-preset=superfast tune=zerolatency threads=1 pass=qual quantizer=26 key-int-max=60';
const ENCODED = { maxWidth: 1280, frameMs: 60 };
const LAST_FRAME_MS = 66;

/** Whether a stream can go into a clip as it is. Browsers play no H.264 of more than 8 bits or with finer colour. */
export function canCopy({ codec, caps }: Format): boolean {
  return codec === 'h265' || (codec === 'h264' && !/profile=\(string\)high-/.test(caps));
}

async function write(path: string, feed: Feed, inputs: Iterable<Input> | AsyncIterable<Input>): Promise<void> {
  try {
    feed.set('file', 'location', path);
    for await (const input of inputs) {
      if (await feed.push(input)) continue;
      feed.check();
      throw new Error('The video could not be put in a clip.');
    }
    await feed.end();
    await feed.finished();
  } finally {
    await feed.close();
  }
}

/** Stores packets as they are. The first is a keyframe, and all have its format. */
export async function copyToMp4(path: string, all: readonly Packet[]): Promise<void> {
  const [{ atMs: startMs, format }] = all as [Packet];
  // In an open GOP, pictures that are shown before the keyframe depend on the group before it.
  const packets = all.filter(({ atMs }) => atMs >= startMs);
  // Decoding times are the same times in order, early enough that no picture is shown before it is decoded.
  const ordered = packets.map(({ atMs }) => atMs - startMs).sort((a, b) => a - b);
  const delayMs = Math.max(...packets.map(({ atMs }, index) => (ordered[index] ?? 0) - (atMs - startMs)));
  const inputs = packets.map(({ atMs, data, keyframe }, index) => {
    const dtsMs = ordered[index] ?? 0;
    const durationMs = (ordered[index + 1] ?? dtsMs + LAST_FRAME_MS) - dtsMs;
    return { parts: [data], caps: format.caps, keyframe, ptsMs: atMs - startMs + delayMs, dtsMs, durationMs };
  });
  await write(path, new Feed(`${format.codec}parse name=entrance ! ${MUX}`), inputs);
}

/** Decodes packets, blanks the masks, and encodes the pictures from `fromMs` on as H.264 that any browser plays. */
export async function encodeToMp4(
  path: string,
  packets: readonly Packet[],
  { masks = [], fromMs = -Infinity }: { masks?: readonly Polygon[]; fromMs?: number } = {},
): Promise<void> {
  const decoder = new Decoder({ masks, hardware: true });
  const frames = decoder.all(packets, everyMs(ENCODED.frameMs, fromMs));
  try {
    const { value: first } = await frames.next();
    if (!first) throw new Error('No picture of the clip could be decoded.');
    const inputs = async function* (): AsyncGenerator<Input> {
      yield { ...frameInput(first, 0), durationMs: LAST_FRAME_MS };
      for await (const frame of frames)
        yield { ...frameInput(frame, frame.atMs - first.atMs), durationMs: LAST_FRAME_MS };
    };
    const fit = `videoscale name=entrance add-borders=false ! videoconvert ! ${fittedCaps(first, ENCODED.maxWidth)}`;
    await write(path, new Feed(`${fit},colorimetry=bt601 ! ${ENCODER} ! ${MUX}`), inputs());
  } finally {
    await decoder.close();
  }
}

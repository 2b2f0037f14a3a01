import { WatchfulError } from '../protocol/errors.ts';
import type { Polygon } from '../protocol/fields.ts';
import { hardwareDecoder, softwareDecoder } from './codecs.ts';
import { acceptPaddedPictures } from './direct-rendering.ts';
import { FEED_SINK, Feed } from './feed.ts';
import { type Format, type Frame, mediaType, type Packet } from './frame.ts';
import { bufferMs, gst, holdsPictures, type Pointer } from './gstreamer.ts';
import { applyMasks } from './masks.ts';
import { copyFrame } from './pixels.ts';

export type Wanted = (atMs: number) => boolean;
const everything: Wanted = () => true;

/** Wants pictures from `fromMs` on, at least `gapMs` apart. */
export function everyMs(gapMs: number, fromMs = -Infinity): Wanted {
  let dueMs = fromMs;
  return (atMs) => {
    if (atMs < dueMs) return false;
    dueMs = atMs + gapMs;
    return true;
  };
}

/** A run's first keyframe gets this time, which leaves room for pictures that are shown before it. */
const FIRST_PTS_MS = 60_000;
/** More pictures than any codec holds back for reordering. */
const MOST_HELD = 32;
const SAME_MS = 0.01;

/** Turns packets into masked frames. It serves one call at a time, and holds no memory until it is used. */
export class Decoder {
  readonly #masks: readonly Polygon[];
  #open: { feed: Feed; type: string; hardware: boolean } | undefined;
  #hardwareWorks: boolean;
  /** The packets under way, and the hub's time at a pts of zero. */
  #run: { originMs: number; heldMs: number[]; shownMs: number } | undefined;

  /** Hardware pays off on long runs only: it takes longer to set up than software takes for a keyframe. */
  constructor({ masks, hardware = false }: { masks: readonly Polygon[]; hardware?: boolean }) {
    this.#masks = masks;
    this.#hardwareWorks = hardware;
  }

  /** Decodes one keyframe alone. Undefined if it is broken. */
  async keyframe(packet: Packet): Promise<Frame | undefined> {
    await this.#endRun();
    const [frame] = await Array.fromAsync(this.all([packet]));
    // Whatever a broken picture has left in the decoder must not cost the next one.
    if (!frame) await this.close();
    return frame;
  }

  /** A whole run, to its last picture. */
  async *all(packets: Iterable<Packet>, wanted: Wanted = everything): AsyncGenerator<Frame, void> {
    yield* this.decode(packets, wanted);
    yield* this.finish(wanted);
  }

  /** Goes on with the run, which begins at a keyframe. `wanted` is asked once for each picture, in display order. */
  async *decode(packets: Iterable<Packet>, wanted: Wanted = everything): AsyncGenerator<Frame> {
    for (const packet of packets) {
      const standsAlone = packet.format.codec === 'jpeg';
      if (standsAlone && !wanted(packet.atMs)) continue;
      const begins = !this.#run;
      if (!(await this.#push(packet))) continue;
      const decoded = yield* this.#collect(standsAlone ? everything : wanted);
      // GStreamer's libav decoder loses the first picture of a run in an open GOP, but takes it when it comes again.
      if (begins && !decoded && this.#lostPicture(packet) && (await this.#push(packet))) yield* this.#collect(wanted);
    }
  }

  /** Ends the run, with the pictures that were held back for reordering. */
  async *finish(wanted: Wanted = everything): AsyncGenerator<Frame> {
    await this.#open?.feed.end();
    yield* this.#collect(wanted);
    await this.#endRun();
  }

  async close(): Promise<void> {
    const feed = this.#open?.feed;
    this.#open = this.#run = undefined;
    await feed?.close();
  }

  #lostPicture({ format }: Packet): boolean {
    return (
      format.codec === 'h264' && this.#open?.hardware === false && !holdsPictures(this.#open.feed.element('entrance'))
    );
  }

  async #endRun(): Promise<void> {
    this.#run = undefined;
    await this.#open?.feed.reset();
  }

  async #push(packet: Packet): Promise<boolean> {
    const { atMs, data, keyframe, format } = packet;
    const steppedBack = this.#run && atMs < this.#run.originMs;
    if (steppedBack || (this.#open && this.#open.type !== mediaType(format.caps))) await this.close();
    if (data.length === 0 || (!this.#run && !keyframe)) return false;
    this.#open ??= this.#build(format);
    this.#run ??= { originMs: atMs - FIRST_PTS_MS, heldMs: [], shownMs: -Infinity };
    const [{ feed, hardware }, { originMs, heldMs }] = [this.#open, this.#run];
    if (heldMs.push(atMs) > MOST_HELD) heldMs.shift();
    const input = { parts: [data], caps: format.caps, keyframe, ptsMs: atMs - originMs };
    if (await accepts(feed, input)) return true;
    if (feed.closed) return false;
    // A broken picture costs the run up to the next keyframe. Hardware that fails is not tried again.
    await this.close();
    if (!hardware) return false;
    this.#hardwareWorks = false;
    return await this.#push(packet);
  }

  #build(format: Format): { feed: Feed; type: string; hardware: boolean } {
    const type = mediaType(format.caps);
    const hardware = this.#hardwareWorks ? hardwareDecoder(format) : undefined;
    const decoder = hardware ? `${format.codec}parse name=entrance ! ${hardware}` : softwareDecoder(format);
    if (!decoder) throw new WatchfulError('unavailable', `There is no decoder for ${type}. Use H.264, H.265 or MJPEG.`);
    const head = hardware ? decoder : `${decoder} name=entrance`;
    const feed = new Feed(`${head} ! videoconvert ! video/x-raw,format=I420 ! ${FEED_SINK}`);
    acceptPaddedPictures(feed.element('sink'));
    return { feed, type, hardware: hardware !== undefined };
  }

  /** Returns whether there was any picture, wanted or not. */
  *#collect(wanted: Wanted): Generator<Frame, boolean> {
    let any = false;
    const take = (sample: Pointer): { frame?: Frame } => {
      const atMs = this.#timeOf(sample);
      return atMs !== undefined && wanted(atMs) ? { frame: copyFrame(sample, atMs) } : {};
    };
    for (let next = this.#open?.feed.borrow(take); next; next = this.#open?.feed.borrow(take)) {
      any = true;
      if (!next.frame) continue;
      applyMasks(next.frame, this.#masks);
      yield next.frame;
    }
    return any;
  }

  /** The exact time of the packet that a picture came from. Where the stream's times are out of order, the next in order. */
  #timeOf(sample: Pointer): number | undefined {
    if (!this.#run) return undefined;
    const { originMs, heldMs, shownMs } = this.#run;
    const roughMs = originMs + (bufferMs(gst.sampleBuffer(sample), 'pts') ?? 0);
    const atMs = Math.min(...heldMs.filter((ms) => ms > Math.max(shownMs, roughMs - SAME_MS)));
    // Pictures that are shown before a run's keyframe may depend on the group before it, and are left out.
    if (atMs === Infinity || roughMs < originMs + FIRST_PTS_MS - SAME_MS) return undefined;
    this.#run.shownMs = atMs;
    return atMs;
  }
}

async function accepts(feed: Feed, input: Parameters<Feed['push']>[0]): Promise<boolean> {
  try {
    const accepted = await feed.push(input);
    feed.check();
    return accepted;
  } catch {
    return false;
  }
}

import { DELTA_UNIT, gst, type Pointer, setBufferFlags, setBufferMs } from './gstreamer.ts';
import { Pipeline } from './pipeline.ts';

const TIME_FORMAT = 3;
const SEGMENT = gst.newSegment();
gst.initSegment(SEGMENT, TIME_FORMAT);

/** Ends a pipeline that is fed. It never waits for a clock or a reader. */
export const FEED_SINK = 'appsink name=sink sync=false async=false wait-on-eos=false enable-last-sample=false';

export interface Input {
  /** Joined into one buffer. */
  parts: Uint8Array[];
  caps: string;
  keyframe: boolean;
  ptsMs: number;
  dtsMs?: number;
  durationMs?: number;
}

/**
 * A pipeline that is given its buffers by hand, at the element `name=entrance`. A buffer is worked on in the call that
 * gives it, on the thread pool: when the call resolves, what came of it is waiting in the sink, and nothing is polled.
 */
export class Feed extends Pipeline {
  #playing = false;
  #started = false;
  #caps: string | undefined;

  /** Returns whether the buffer was accepted. */
  async push(input: Input): Promise<boolean> {
    if (!this.#playing && !this.closed) await this.play();
    this.#playing = true;
    if (!this.#started) await this.#send(gst.streamStartEvent('feed'));
    if (this.#caps !== input.caps && !(await this.#sendCaps(input.caps))) return false;
    if (!this.#started) await this.#send(gst.segmentEvent(SEGMENT));
    this.#started = true;
    return (await this.#enter(gst.chain.inThread, toBuffer(input))) === 0;
  }

  /** Makes every element give up what it holds back. */
  async end(): Promise<void> {
    if (this.#started) await this.#send(gst.endEvent());
  }

  /** Drops what is under way, so that an unrelated stream can follow. */
  async reset(): Promise<void> {
    if (!this.#started) return;
    this.#started = false;
    await this.#send(gst.flushStartEvent());
    await this.#send(gst.flushStopEvent(1));
  }

  async #sendCaps(text: string): Promise<boolean> {
    const caps = gst.parseCaps(text);
    if (!caps) return false;
    const event = gst.capsEvent(caps);
    gst.unref(caps);
    this.#caps = (await this.#send(event)) ? text : undefined;
    return this.#caps !== undefined;
  }

  async #send(event: Pointer): Promise<boolean> {
    return (await this.#enter(gst.sendEvent.inThread, event)) === 1;
  }

  async #enter(call: (pad: Pointer, item: Pointer) => Promise<number>, item: Pointer): Promise<number | undefined> {
    if (this.closed) return gst.unref(item);
    const pad = gst.padOf(this.element('entrance'), 'sink');
    return await this.guard(call(pad, item).finally(() => gst.unrefObject(pad)));
  }
}

function toBuffer({ parts, keyframe, ptsMs, dtsMs, durationMs }: Input): Pointer {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  const buffer = gst.newBuffer(null, size, null);
  let offset = 0;
  for (const part of parts) offset += gst.fillBuffer(buffer, offset, part, part.length);
  setBufferMs(buffer, 'pts', ptsMs);
  if (dtsMs !== undefined) setBufferMs(buffer, 'dts', dtsMs);
  if (durationMs !== undefined) setBufferMs(buffer, 'duration', durationMs);
  if (!keyframe) setBufferFlags(buffer, DELTA_UNIT);
  return buffer;
}

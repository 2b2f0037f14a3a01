import { Decoder } from '../../firmware/media/decoder.ts';
import { FEED_SINK, Feed } from '../../firmware/media/feed.ts';
import { ANNEX_B_H264, type Packet } from '../../firmware/media/frame.ts';
import { encodeJpeg } from '../../firmware/media/jpeg.ts';
import { stillPacket } from '../../firmware/media/still.ts';

const STILL_EVERY_MS = 200;

/** Brings a camera's packets to a form that the hub takes: H.264 in Annex B form, or stills. One call at a time. */
export class Converter {
  readonly #decoder = new Decoder({ masks: [], hardware: true });
  #parser: Feed | undefined;
  #beat = -1;

  async *convert(packet: Packet): AsyncGenerator<Packet> {
    const { atMs, data, keyframe, format } = packet;
    if (format.codec === 'h264') {
      this.#parser ??= new Feed(`h264parse name=entrance config-interval=-1 ! ${ANNEX_B_H264.caps} ! ${FEED_SINK}`);
      const accepted = await this.#parser.push({ parts: [data], caps: format.caps, keyframe, ptsMs: atMs });
      for (let sample = this.#parser.pull(); sample; sample = this.#parser.pull()) {
        yield { atMs, data: sample.data, keyframe, format: ANNEX_B_H264 };
      }
      if (!accepted) await this.close();
    } else if (format.codec === 'jpeg') {
      if (this.#stillIsDue(atMs)) yield packet;
    } else {
      for await (const frame of this.#decoder.decode([packet], (frameMs) => this.#stillIsDue(frameMs))) {
        yield stillPacket(await encodeJpeg(frame), frame.atMs);
      }
    }
  }

  /** It opens again when it is next used. */
  async close(): Promise<void> {
    await Promise.all([this.#parser?.close(), this.#decoder.close()]);
    this.#parser = undefined;
  }

  #stillIsDue(atMs: number): boolean {
    const before = this.#beat;
    this.#beat = Math.floor(atMs / STILL_EVERY_MS);
    return this.#beat !== before;
  }
}

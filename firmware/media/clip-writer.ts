import { randomUUID } from 'node:crypto';
import { copyFile, link, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { WatchfulError } from '../protocol/errors.ts';
import type { Polygon } from '../protocol/fields.ts';
import type { Clip } from './clip-recorder.ts';
import { readVideo } from './file.ts';
import type { Packet } from './frame.ts';
import { canCopy, copyToMp4, encodeToMp4 } from './mp4.ts';

const MOST_WAITING_BYTES = 96 * 2 ** 20;

/** The part of a format that a file can state only once. */
const parameters = ({ format }: Packet): string => /codec_data=[^,]*/.exec(format.caps)?.[0] ?? format.codec;

/** Writes every camera's clips, one at a time, so that encoding never takes more than one core. */
export class ClipWriter {
  readonly #folder: string;
  #turn: Promise<unknown> = Promise.resolve();
  #waitingBytes = 0;

  constructor(incomingFolder: string) {
    this.#folder = incomingFolder;
  }

  /** Resolves with a file for each of the clip's moments. `masks` is asked when the writing begins. */
  async write({ moments, packets, fromMs }: Clip, masks: () => readonly Polygon[]): Promise<Map<string, string>> {
    const bytes = packets.reduce((sum, { data }) => sum + data.length, 0);
    if (this.#waitingBytes + bytes > MOST_WAITING_BYTES) {
      throw new WatchfulError('limit', 'Clips are being made faster than this machine can store them.');
    }
    this.#waitingBytes += bytes;
    const [first] = packets as [Packet];
    const uniform = packets.every((packet) => !packet.keyframe || parameters(packet) === parameters(first));
    return await this.#withDraft(async (draft) => {
      this.#waitingBytes -= bytes;
      const asItIs = masks().length === 0 && uniform && canCopy(first.format) && fromMs === first.atMs;
      await (asItIs ? copyToMp4(draft, packets) : encodeToMp4(draft, packets, { masks: masks(), fromMs }));
      const files = new Map(moments.map((moment) => [moment, this.#newPath()]));
      // Some file systems of memory cards have no links.
      for (const path of files.values()) await link(draft, path).catch(() => copyFile(draft, path));
      return files;
    });
  }

  /** A stored clip as H.264. */
  transcode(path: string): Promise<Uint8Array> {
    return this.#withDraft(async (draft) => {
      await encodeToMp4(draft, await Array.fromAsync(readVideo(path)));
      return await readFile(draft);
    });
  }

  async drained(): Promise<void> {
    await this.#turn;
  }

  #newPath(): string {
    return join(this.#folder, `clip-${randomUUID()}.mp4`);
  }

  #withDraft<Result>(work: (draft: string) => Promise<Result>): Promise<Result> {
    const draft = this.#newPath();
    const done = this.#turn.then(() => work(draft)).finally(() => rm(draft, { force: true }));
    this.#turn = done.catch(() => {});
    return done;
  }
}

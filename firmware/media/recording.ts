import type { Polygon } from '../protocol/fields.ts';
import { readVideo } from './file.ts';
import { BufferedFootage } from './footage.ts';
import type { Packet } from './frame.ts';

export interface Recording {
  footage: BufferedFootage;
  /** Unpaced. Each is in the footage's ring by the time that it is yielded. */
  packets: AsyncIterable<Packet>;
  close(): Promise<void>;
}

/** Opens a video file as if it were a camera. Rejects at once if it is no video. */
export async function openRecording(
  path: string,
  { startMs, masks = [] }: { startMs: number; masks?: readonly Polygon[] },
): Promise<Recording> {
  const reader = readVideo(path, { startMs });
  const first = await reader.next();
  const footage = new BufferedFootage(masks);

  async function* packets(): AsyncGenerator<Packet> {
    for (let next = first; !next.done; next = await reader.next()) {
      footage.ring.push(next.value);
      yield next.value;
    }
  }

  return {
    footage,
    packets: packets(),
    async close() {
      await Promise.all([reader.return(undefined), footage.close()]);
    },
  };
}

import { readVideo } from '../file.ts';
import type { Packets, SourceOptions } from './source.ts';
import { tick } from './tick.ts';

/** A file with a single picture shows it this often. */
const STILL_EVERY_MS = 1000;

/** A video file as a camera: in real time, and over and over. */
export async function* loopedFilePackets(path: string, { clock, signal }: SourceOptions): Packets {
  for (let startMs = clock(); !signal.aborted; ) {
    let [packets, endMs] = [0, startMs];
    for await (const packet of readVideo(path, { startMs })) {
      while (packet.atMs > clock() && !signal.aborted) await tick();
      if (signal.aborted) return;
      packets++;
      endMs = Math.max(endMs, packet.atMs);
      yield packet;
    }
    startMs = endMs + Math.max(1, packets > 1 ? (endMs - startMs) / (packets - 1) : STILL_EVERY_MS);
  }
}

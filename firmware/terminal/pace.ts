import type { Readable } from 'node:stream';

const MiB = 1024 * 1024;
const BYTES_PER_MS = (0.5 * MiB) / 1000;
/** More than SSH's window and the stream's buffer hold together. */
const BURST_BYTES = 8 * MiB;
/** A packet costs about as much to take in as this many bytes do, however small it is. */
const PACKET_BYTES = 256;
const REST_MS = 20;

/**
 * Slows a stream that floods, and with it the program that writes to it, so that `yes` cannot take the hub's main
 * thread. Returns a function that lets all that is waiting through at once.
 */
export function pace(stream: Readable): () => void {
  let creditBytes = BURST_BYTES;
  let atMs = performance.now();
  let resting: NodeJS.Timeout | undefined;
  function wake(): void {
    clearTimeout(resting);
    stream.resume();
  }
  stream.on('data', ({ length }: Buffer) => {
    const nowMs = performance.now();
    creditBytes = Math.min(BURST_BYTES, creditBytes + (nowMs - atMs) * BYTES_PER_MS) - length - PACKET_BYTES;
    atMs = nowMs;
    if (creditBytes >= 0) return;
    stream.pause();
    resting = setTimeout(wake, REST_MS - creditBytes / BYTES_PER_MS).unref();
  });
  return () => {
    creditBytes = BURST_BYTES;
    wake();
  };
}

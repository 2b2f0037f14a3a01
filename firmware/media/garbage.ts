// V8 hardly counts the memory of pictures and packets, and would let a hundred megabytes of dead ones pile up.
// Where Node was started with --expose-gc, they are collected in good time.
import { getHeapStatistics } from 'node:v8';
import { trimHeap } from './libc.ts';

const MiB = 2 ** 20;
/** A minor collection takes under a millisecond, and frees the pictures that were only looked at. */
const MINOR_AFTER_BYTES = 6 * MiB;
/** A major one takes tens, and frees the packets that have left their rings. */
const MAJOR_AFTER = { bytes: 16 * MiB, shareOfLive: 0.25 };
const TRIM_EVERY_MS = 5000;

let trimmedMs = 0;
let pending: NodeJS.Immediate | undefined;
let sinceMinor = 0;
let leastBytes = Infinity;

export function noteAllocated(bytes: number): void {
  sinceMinor += bytes;
  if (sinceMinor >= MINOR_AFTER_BYTES && globalThis.gc && !pending) pending = setImmediate(collect);
  if (performance.now() - trimmedMs < TRIM_EVERY_MS) return;
  trimmedMs = performance.now();
  trimHeap();
}

export function noteFreed(bytes: number): void {
  sinceMinor = Math.max(0, sinceMinor - bytes);
}

function collect(): void {
  [sinceMinor, pending] = [0, undefined];
  globalThis.gc?.({ type: 'minor' });
  const { external_memory, used_heap_size } = getHeapStatistics();
  const keptBytes = external_memory + used_heap_size;
  leastBytes = Math.min(leastBytes, keptBytes);
  if (keptBytes - leastBytes > Math.max(MAJOR_AFTER.bytes, MAJOR_AFTER.shareOfLive * leastBytes)) {
    leastBytes = Infinity;
    globalThis.gc?.();
  }
}

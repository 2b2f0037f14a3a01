// How glibc and the kernel's scheduler are set for video.
import { readdirSync } from 'node:fs';
import { core } from './gstreamer.ts';

const mallocTrim = core('malloc_trim', 'int', 'size_t');

/** Gives the system back the memory that glibc holds free. */
export const trimHeap = (): unknown => mallocTrim(0);

// A picture's memory is used again by the next, which is cheaper than having the system clear fresh pages for each.
const [TRIM_THRESHOLD, MMAP_THRESHOLD] = [-1, -3];
const mallopt = core('mallopt', 'int', 'int', 'int');
mallopt(MMAP_THRESHOLD, 16 * 2 ** 20);
mallopt(TRIM_THRESHOLD, 32 * 2 ** 20);

const SCHED_BATCH = 3;
const setScheduler = core('sched_setscheduler', 'int', 'int', 'int', 'bytes');

/** A thread of this process that is woken then waits its turn, and so takes all of a picture's packets at once. */
export function batchWakeUps(): void {
  for (const thread of readdirSync('/proc/self/task')) setScheduler(Number(thread), SCHED_BATCH, new Int32Array(1));
}

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const SETTLE_AFTER_MS = 10_000;

/** Under steady use V8 would let its young generation grow to 128 MB, however little is alive. */
export function stopYoungGrowth(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}

/** Loading the program grows V8's young generation by 30 MB, and an idle process would never give that back. */
export function settleHeapSoon(): void {
  stopYoungGrowth();
  setTimeout(() => {
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')({ type: 'major', flavor: 'last-resort' });
  }, SETTLE_AFTER_MS).unref();
}

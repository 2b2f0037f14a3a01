import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const SETTLE_AFTER_MS = 10_000;

/** Loading the program grows V8's young generation by 30 MB, and an idle process would never give that back. */
export function settleHeapSoon(): void {
  setTimeout(() => {
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')({ type: 'major', flavor: 'last-resort' });
  }, SETTLE_AFTER_MS).unref();
}

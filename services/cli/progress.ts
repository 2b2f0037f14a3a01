const QUIET_FOR_MS = 1000;

export interface Progress {
  show(text: string): void;
  end(): void;
}

/** Progress on standard error, once work has lasted a while: one line that is rewritten in a terminal, else a line now and then. */
export function startProgress(): Progress {
  const { isTTY } = process.stderr;
  let nextMs = performance.now() + (isTTY ? QUIET_FOR_MS : 5 * QUIET_FOR_MS);
  let shown = false;
  return {
    show(text) {
      if (performance.now() < nextMs) return;
      nextMs = performance.now() + (isTTY ? 200 : 5 * QUIET_FOR_MS);
      shown = true;
      process.stderr.write(isTTY ? `\r\x1b[K${text}` : `${text}\n`);
    },
    end() {
      if (shown && isTTY) process.stderr.write('\r\x1b[K');
    },
  };
}

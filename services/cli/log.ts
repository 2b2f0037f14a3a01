import pino, { type Logger } from 'pino';

/** The log of a program that keeps running: one plain line for each entry, on standard error. */
export function openLog(): Logger {
  // A full disk or a closed terminal must not stop the program.
  process.stderr.on('error', () => {});
  return pino(
    { base: undefined, timestamp: false, level: process.env.WATCHFUL_DEBUG ? 'debug' : 'info' },
    {
      write(line: string) {
        const { msg, err } = JSON.parse(line);
        const cause = process.env.WATCHFUL_DEBUG ? err?.stack : err?.message.replace(/\p{Cc}+/gu, ' ');
        process.stderr.write(`${[msg?.replace(/\p{Cc}+/gu, ' '), cause].filter(Boolean).join(' ')}\n`);
      },
    },
  );
}

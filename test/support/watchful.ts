// Drives the built command line, as a user would.
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';

export const CLI = join(import.meta.dirname, '../../dist/cli.js');

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Runs a command to its end. A failure is returned, not thrown. */
export function watchful(args: string[], options = {}) {
  return execa(process.execPath, [CLI, ...args], { reject: false, ...options });
}

/** Runs a command that has to succeed, and returns its JSON Lines. */
export async function watchfulJson(args: string[], options = {}) {
  return jsonLines((await watchful([...args, '--json'], { reject: true, ...options })).stdout);
}

/** Starts a program that keeps running, such as `up`, and waits for its first line of JSON. */
export async function startWatchful(args: string[], options = {}) {
  const child = watchful([...args, '--json'], options);
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), child.then(() => [])]);
  if (!line) throw new Error(`watchful ${args[0]} ended before it was ready: ${log}`);
  return {
    ready: JSON.parse(line),
    pid: child.pid,
    log: () => log,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return await child;
    },
  };
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];

/** An empty folder that is deleted when the test run or benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(process.env.WATCHFUL_SCRATCH ?? tmpdir(), 'watchful-'));
  folders.push(folder);
  return folder;
}

process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

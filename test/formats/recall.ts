import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** What a stored folder held. The test's clock goes back to then, since its keys and history would have grown old. */
export function recall(version: number) {
  const { madeMs, contents } = JSON.parse(readFileSync(join(import.meta.dirname, `${version}.json`), 'utf8'));
  const { now } = Date;
  const sinceMs = now() - madeMs - 60_000;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() - sinceMs);
  onTestFinished(() => clock.mockRestore());
  return contents;
}

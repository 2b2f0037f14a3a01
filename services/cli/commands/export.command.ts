import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { exportHistory } from '../../../firmware/history/export.ts';
import type { CommonOptions } from '../options.ts';
import { startProgress } from '../progress.ts';
import { stopYoungGrowth } from '../settle-heap.ts';
import { prepareStoredHistory } from '../stored-history.ts';

export function define(command: Command): void {
  command.hook('preAction', stopYoungGrowth).action(async ({ data }: CommonOptions) => {
    await prepareStoredHistory(data);
    const progress = startProgress();
    let characters = 0;
    const counted = exportHistory(data).map((chunk) => {
      characters += chunk.length;
      if (!process.stdout.isTTY) progress.show(`Exported ${Math.round(characters / 1e6)} MB`);
      return chunk;
    });
    await pipeline(counted, process.stdout, { end: false }).finally(progress.end);
  });
}

import { createReadStream, existsSync } from 'node:fs';
import type { Command } from 'commander';
import { counted, listOf } from '../../../firmware/answers/sentences/grammar.ts';
import { applyImport, planImport } from '../../../firmware/history/import.ts';
import { HistoryFile } from '../../../firmware/history/import-file.ts';
import { historyPath } from '../../../firmware/history/schema.ts';
import { History } from '../../../firmware/history/store.ts';
import { type CommonOptions, print } from '../options.ts';
import { startProgress } from '../progress.ts';
import { stopYoungGrowth } from '../settle-heap.ts';

export function define(command: Command): void {
  command
    .hook('preAction', stopYoungGrowth)
    .argument('<file>', 'JSON Lines as "export" writes them, or - for standard input')
    .action(async (path: string, options: CommonOptions) => {
      const progress = startProgress();
      const added = await importFile(path, options.data, progress.show).finally(progress.end);
      const counts = [
        counted(added.moments, 'moment'),
        counted(added.alerts, 'alert'),
        counted(added.cameras, 'camera'),
      ];
      print(options, added, `Added ${listOf(counts)}.`);
    });
}

async function importFile(
  path: string,
  dataFolder: string,
  show: (text: string) => void,
): ReturnType<typeof applyImport> {
  const bytes = path === '-' ? process.stdin : createReadStream(path);
  const file = await HistoryFile.read(bytes, (lines) => show(`Checked ${lines} lines`));
  // A data folder is made only for a file that has passed every check.
  let history = existsSync(historyPath(dataFolder)) ? new History(dataFolder) : undefined;
  try {
    const plan = planImport(file, history);
    history ??= new History(dataFolder);
    return await applyImport(file, plan, history, (done) => show(`Stored ${done} of ${file.records} records`));
  } finally {
    history?.close();
    file.close();
  }
}

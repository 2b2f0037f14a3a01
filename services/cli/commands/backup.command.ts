import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import { backUp } from '../../../firmware/backup/archive.ts';
import { type CommonOptions, print } from '../options.ts';
import { startProgress } from '../progress.ts';
import { stopYoungGrowth } from '../settle-heap.ts';
import { prepareStoredHistory } from '../stored-history.ts';

export function define(command: Command): void {
  command
    .hook('preAction', stopYoungGrowth)
    .argument('<file>', 'the tar file to write. It holds camera passwords and the station’s keys, so keep it safe')
    .option('--no-files', 'leave out pictures and clips')
    .action(async (file: string, options: CommonOptions & { files: boolean }) => {
      await prepareStoredHistory(options.data);
      const progress = startProgress();
      const draft = createWriteStream(`${file}.draft`, { flush: true });
      const backup = backUp(options.data, options);
      try {
        const written = pipeline(backup, draft);
        backup.on('data', () => progress.show(`Wrote ${prettyBytes(draft.bytesWritten)}`));
        await written;
        renameSync(draft.path, file);
      } finally {
        progress.end();
        rmSync(draft.path, { force: true });
      }
      const { size: bytes } = statSync(file);
      print(options, { file, bytes }, `Wrote ${file} (${prettyBytes(bytes)}).`);
    });
}

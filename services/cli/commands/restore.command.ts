import { open } from 'node:fs/promises';
import type { Command } from 'commander';
import { applyRestore, stageRestore } from '../../../firmware/backup/restore.ts';
import { lockDataFolder } from '../../../firmware/system/folder-lock.ts';
import { type CommonOptions, print } from '../options.ts';
import { stopYoungGrowth } from '../settle-heap.ts';

export function define(command: Command): void {
  command
    .hook('preAction', stopYoungGrowth)
    .argument('<file>', 'a file that "watchful backup" or the app made')
    .addHelpText(
      'after',
      '\nStop the hub first. What the backup replaces is kept in the data folder, under "replaced".',
    )
    .action(async (file: string, options: CommonOptions) => {
      const backup = await open(file);
      const unlock = lockDataFolder(options.data);
      try {
        const { paused } = await stageRestore(options.data, backup.createReadStream());
        applyRestore(options.data);
        const note = paused ? ' Its connections are paused: check them, then run "watchful key resume".' : '';
        print(options, { data: options.data, paused }, `Restored into ${options.data}.${note}`);
      } finally {
        unlock();
        await backup.close();
      }
    });
}

import { globSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { stationParts } from '../../test/support/station-parts.ts';
import { backUp } from './archive.ts';
import { applyRestore, stageRestore } from './restore.ts';

test('pictures and clips are moved into place, so a restore needs room for them only once', async () => {
  const hub = stationParts();
  hub.see(hub.porch, 'visit', 10, 20);
  hub.history.files.savePicture('visit', Buffer.from('a picture'));
  mkdirSync(join(hub.history.files.folder, 'lost+found', 'left-out'), { recursive: true });
  const data = scratchFolder();
  const inodes = (pattern) => globSync(join(data, pattern)).map((path) => statSync(path).ino);
  await stageRestore(data, backUp(hub.dataFolder, { files: true }));
  const staged = inodes('restoring/media/*/*');
  applyRestore(data);
  expect(staged).toHaveLength(1);
  expect(inodes('media/*/*')).toEqual(staged);
});

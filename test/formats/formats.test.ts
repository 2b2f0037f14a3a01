// A folder here never changes: it stands for what users have stored.
import { cpSync, globSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { contentsOf } from './open.ts';
import { recall } from './recall.ts';

const versions = globSync('*.json', { cwd: import.meta.dirname }).map((name) => Number.parseInt(name, 10));

function schemasIn(data) {
  return globSync(['*.db', 'cloud/*.db'], { cwd: data })
    .sort()
    .map((file) => {
      const db = new DatabaseSync(join(data, file));
      const schema = db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
      db.close();
      return { file, schema };
    });
}

test.each(versions)('a data folder of version %i opens whole', async (version) => {
  const stored = join(import.meta.dirname, String(version));
  const data = scratchFolder();
  cpSync(stored, data, { recursive: true });
  const before = schemasIn(data);
  const contents = recall(version);

  expect(await contentsOf(data)).toMatchObject(contents);
  if (version === Math.max(...versions)) expect(schemasIn(data), 'Add a folder with make.ts').toEqual(before);
});

// A folder here never changes: it stands for what users have stored.
import { cpSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { contentsOf } from './open.ts';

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
  const { madeMs, contents } = JSON.parse(readFileSync(`${stored}.json`, 'utf8'));
  const data = scratchFolder();
  cpSync(stored, data, { recursive: true });
  const before = schemasIn(data);
  // Its keys and its history would otherwise grow old.
  const { now } = Date;
  const sinceMs = now() - madeMs - 60_000;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() - sinceMs);
  onTestFinished(() => clock.mockRestore());

  expect(await contentsOf(data)).toMatchObject(contents);
  if (version === Math.max(...versions)) expect(schemasIn(data), 'Add a folder with make.ts').toEqual(before);
});

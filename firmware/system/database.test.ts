import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { Database } from './database.ts';

test('the room that the log took during a long read is given back', () => {
  const path = join(scratchFolder(), 'test.db');
  const [writer, reader] = [0, 1].map(() => new Database(path, { migrations: ['CREATE TABLE blobs (bytes BLOB)'] }));
  const write = (bytes) => writer.run('INSERT INTO blobs VALUES (zeroblob(?))', bytes);
  reader.snapshot(() => {
    reader.get('SELECT count(*) FROM blobs');
    for (let count = 0; count < 20; count++) write(1e6);
  });
  expect(statSync(`${path}-wal`).size).toBeGreaterThan(20e6);
  for (let count = 0; count < 2; count++) write(1);
  expect(statSync(`${path}-wal`).size).toBeLessThan(9e6);
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../test/support/scratch.ts';
import { Settings } from './settings.ts';

const Count = z.object({ count: z.number().default(0) });

function reopenedAfter(edit) {
  const folder = scratchFolder();
  const path = join(folder, 'settings.json');
  const first = new Settings(folder);
  first.section('a', Count).set({ count: 1 });
  first.section('b', Count).set({ count: 2 });
  const edited = edit(readFileSync(path, 'utf8'));
  writeFileSync(path, edited);
  const troubles = [];
  const settings = new Settings(folder, (text) => troubles.push(text));
  const counts = ['a', 'b'].map((name) => settings.section(name, Count).get().count);
  const kept = () =>
    readdirSync(join(folder, 'damaged')).map((name) => readFileSync(join(folder, 'damaged', name), 'utf8'));
  return { counts, troubles, edited, kept };
}

test('a file that Notepad saved reads the same', () => {
  expect(reopenedAfter((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toMatchObject({
    counts: [1, 2],
    troubles: [],
  });
});

test.each([(text) => text.slice(0, 30), () => '', () => 'null', () => '[]'])(
  'a broken file is kept, and replaced (%#)',
  (edit) => {
    const { counts, troubles, edited, kept } = reopenedAfter(edit);
    expect(counts).toEqual([1, 2]);
    expect(troubles).toEqual([expect.stringContaining('settings.json is not valid JSON')]);
    expect(kept()).toEqual([edited]);
  },
);

test('one wrong value costs only its section’s edit, and is named', () => {
  const { counts, troubles } = reopenedAfter((text) =>
    text.replace('"count": 1', '"count": "x"').replace('"count": 2', '"count": 5'),
  );
  expect(counts).toEqual([1, 5]);
  expect(troubles).toEqual([expect.stringMatching(/"a" section .* "count"/)]);
});

test('the settings of a newer release are refused, and left alone', () => {
  expect(() => reopenedAfter((text) => text.replace('"format": 1', '"format": 2'))).toThrow('newer Watchful');
});

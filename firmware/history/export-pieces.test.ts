import { expect, onTestFinished, test } from 'vitest';
import { writePast } from '../../test/support/drawn-home.ts';
import { scratchFolder } from '../../test/support/scratch.ts';
import { exportHistory } from './export.ts';
import { startExports } from './export-pieces.ts';

test('the pieces join up to the whole export, and a finished one cannot be gone on with', async () => {
  const dataFolder = scratchFolder();
  await writePast(dataFolder, { days: 10, eachDay: 1000, pictured: 0 });
  const { handlers, close } = startExports({ dataFolder, recorder: { flush() {} } });
  onTestFinished(close);
  const pieces = [handlers.getExport({})];
  while (pieces.at(-1).next) pieces.push(handlers.getExport({ cursor: pieces.at(-1).next }));
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.map(({ lines }) => lines).join('') === [...exportHistory(dataFolder)].join('')).toBe(true);
  expect(() => handlers.getExport({ cursor: pieces[0].next })).toThrow('Begin it again');
});

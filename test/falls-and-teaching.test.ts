// Through the command line and the real models. The footage is composed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { draw } from './support/composed-frames.ts';
import { scratchFolder } from './support/scratch.ts';
import { film, lawn, toppling } from './support/toppling.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

test('replay alerts on a topple, and not on the same person lowered slowly', async () => {
  const files = [await toppling(3.5, (seconds) => seconds), await toppling(10.5, (seconds) => seconds / 8)];
  const records = await watchfulJson([
    'replay',
    ...files,
    '--camera',
    'Lawn',
    '--hold',
    '12',
    '--data',
    scratchFolder(),
  ]);
  const alerts = records.filter(({ type }) => type === 'alert');
  expect(alerts).toMatchObject([{ kind: 'fall', file: files[0] }]);
  expect(alerts[0].at_s).toBeLessThan(3 + 10);
  expect(
    Math.max(...records.filter(({ label, file }) => label === 'person' && file === files[0]).map(({ to_s }) => to_s)),
  ).toBeGreaterThan(14);
});

test('what is taught on the command line is found by replay and exported, until it is forgotten', async () => {
  const data = ['--data', scratchFolder()];
  const arrives = await draw(lawn, ['parcel', 380, 260, 84]);
  const video = await film(7, (seconds) => (seconds < 2 ? lawn : arrives));
  const replay = async () => await watchfulJson(['replay', video, '--camera', 'Porch', ...data]);
  expect((await replay()).filter(({ type }) => type === 'moment')).toEqual([]);

  const picture = join(scratchFolder(), 'parcel.jpg');
  writeFileSync(
    picture,
    await sharp(await draw(lawn, ['parcel', 64, 96, 96]))
      .jpeg()
      .toBuffer(),
  );
  const teach = ['teach', 'thing', 'Parcel', picture, '--camera', 'porch', ...data];
  expect((await watchful(teach)).stderr).toMatch(/^Draw a box around the thing/);
  expect(await watchfulJson([...teach, '--box', '0.25,0.375 0.1,0.225'])).toMatchObject([
    { name: 'Parcel', examples: 1 },
  ]);
  expect((await replay()).filter(({ type }) => type === 'moment')).toMatchObject([{ label: 'thing', name: 'Parcel' }]);

  const exported = async () =>
    (await watchfulJson(['export', ...data]))
      .filter(({ name }) => name === 'Parcel')
      .map(({ type }) => type)
      .sort();
  expect(await exported()).toEqual(['moment', 'taught']);
  await watchfulJson(['teach', 'forget', 'parcel', '--yes', ...data]);
  expect(await exported()).toEqual([]);
});

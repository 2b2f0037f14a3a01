import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { draw } from './support/composed-frames.ts';
import { startStation } from './support/running-station.ts';
import { film, lawn } from './support/toppling.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

test('a thing that is taught from the live picture can be asked about, and is still known once the hub has stopped', async () => {
  const picture = await draw(lawn, ['parcel', 64, 96, 96]);
  const station = await startStation(['--camera', `Porch=${await film(4, () => picture)}`]);
  onTestFinished(() => station.stop());
  const data = ['--data', station.data];
  const soon = (check) => vi.waitFor(check, { timeout: 90_000, interval: 1000 });
  const teaching = {
    kind: 'thing',
    name: 'parcel',
    camera: 'Porch',
    box: { x: 0.1, y: 0.225, width: 0.15, height: 0.15 },
  };
  await soon(() => station.call('teach', teaching));
  await soon(async () =>
    expect((await watchful(['ask', 'Is there a parcel on the porch?', ...data])).stdout).toMatch(
      /^The parcel is on the porch/,
    ),
  );

  await station.stop();
  expect(JSON.parse(readFileSync(join(station.data, 'taught/lessons.json'), 'utf8')).format).toBe(1);
  expect(await watchfulJson(['teach', 'list', ...data])).toMatchObject([{ name: 'parcel', examples: 1 }]);
}, 300_000);

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { composeScene } from './support/composed-footage.ts';
import { scratchFolder } from './support/scratch.ts';
import { startWatchful, watchful, watchfulJson } from './support/watchful.ts';

/** Someone comes up to the door, and is still waiting when the file ends. */
const caller = () =>
  composeScene({
    seconds: 5,
    paths: [
      [
        [1, -0.04, 0.7],
        [2, 0.3, 0.7],
        [5, 0.3, 0.7],
      ],
    ],
  });

const people = (records) => records.filter(({ label }) => label === 'person');

test('it prints and stores each file’s records, and doing so again changes nothing', async () => {
  const [file, data] = [await caller(), scratchFolder()];
  const args = [
    'replay',
    file,
    file,
    '--data',
    data,
    '--camera',
    'Porch',
    '--door',
    '--hold',
    '3',
    '--at',
    '2026-06-01T12:00Z',
  ];
  const records = await watchfulJson(args);
  expect(records.every((record) => record.file === file)).toBe(true);
  const stay = { from_s: expect.closeTo(1.2, 0), to_s: 7.9, lost: true };
  expect(people(records)).toMatchObject([stay, stay]);
  expect(people(records)[0].to).toBe('2026-06-01T12:00:07.900Z');
  const alert = { kind: 'door', at_s: expect.closeTo(2.5, 0) };
  expect(records.filter(({ type }) => type === 'alert')).toMatchObject([alert, alert]);
  expect(records.find(({ type }) => type === 'coverage')).toMatchObject({ from_s: 0, to_s: 7.9 });

  const stored = await watchfulJson(['export', '--data', data]);
  expect(people(stored).map(({ id }) => id)).toEqual(people(records).map(({ id }) => id));
  await watchfulJson(args);
  expect(await watchfulJson(['export', '--data', data])).toEqual(stored);
});

test('beside a running hub, footage ends in the past and its sightings can be dismissed', async () => {
  const data = scratchFolder();
  const hub = await startWatchful(['up', '--data', data, '--port', '0']);
  try {
    const [person] = people(await watchfulJson(['replay', await caller(), '--data', data, '--camera', 'Porch']));
    expect(Date.parse(person.to)).toBeLessThanOrEqual(Date.now());
    await watchfulJson(['correct', 'nothing', person.id, '--data', data]);
    const stored = await watchfulJson(['export', '--data', data]);
    expect(stored.filter(({ camera }) => camera === person.camera)).toContainEqual(
      expect.objectContaining({ type: 'coverage' }),
    );
    expect(stored.map(({ id }) => id)).not.toContain(person.id);
  } finally {
    await hub.stop();
  }
});

test('a file that is no video gets one line, and nothing of the others is stored', async () => {
  const folder = scratchFolder();
  const [notes, data] = [join(folder, 'notes.mp4'), join(folder, 'data')];
  writeFileSync(notes, 'Milk, eggs');
  const { exitCode, stdout, stderr } = await watchful([
    'replay',
    await caller(),
    notes,
    '--data',
    data,
    '--camera',
    'Porch',
  ]);
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
  expect(stderr.split('\n').at(-1)).toContain('notes.mp4 is not a video');
  expect(existsSync(data)).toBe(false);
});

// The files that users carry between machines and releases. Each was written by the command named, and never changes.
// Their keys are made up, and guard nothing.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadIdentity, passwordFor } from '../../services/camera-node/identity.ts';
import { scratchFolder } from '../support/scratch.ts';
import { watchfulJson } from '../support/watchful.ts';
import { contentsOf, withStation } from './open.ts';
import { recall } from './recall.ts';

const stored = (name) => join(import.meta.dirname, 'carried', name);

test('`watchful export`, format 1: every field of every kind of record comes back', async () => {
  const data = scratchFolder();
  await watchfulJson(['import', stored('export-1.jsonl'), '--data', data]);
  const lines = readFileSync(stored('export-1.jsonl'), 'utf8').trim().split('\n');
  // The station's id stays that of the folder.
  const [{ id: _, ...station }, ...records] = lines.map((line) => JSON.parse(line));
  expect(await watchfulJson(['export', '--data', data])).toMatchObject([station, ...records]);
});

test('`watchful backup` of folder 1, format 1: it restores whole', async () => {
  const data = join(scratchFolder(), 'new');
  expect(await watchfulJson(['restore', stored('backup-1.tar'), '--data', data])).toMatchObject([{ paused: true }]);
  const contents = recall(1);
  await withStation(data, ({ call }) => call('pauseAll', { paused: false }));
  expect(await contentsOf(data)).toMatchObject(contents);
});

test('`watchful node`, format 1: it keeps its hub, and the password that its hub knows', () => {
  const data = scratchFolder();
  cpSync(stored('node-1.json'), join(data, 'node.json'));
  const identity = loadIdentity(data);
  expect(identity).toMatchObject(JSON.parse(readFileSync(stored('node-1.json'), 'utf8')));
  expect(passwordFor(identity, identity.hub.fingerprint)).toBe('0617ed8d24b47faf7063a136463d67ba');
});

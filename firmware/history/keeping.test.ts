import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { at, secondsOf, stationParts } from '../../test/support/station-parts.ts';
import { LIMITS } from '../protocol/limits.ts';
import { startKeeping } from './keeping.ts';
import { CHECKPOINT_EVERY_MS } from './recorder.ts';
import { makeRoom, nextAgeClock } from './retention.ts';
import { historyPath, openHistoryDatabase } from './schema.ts';

const DAY = 86_400;

function keptStation() {
  const hub = stationParts();
  const { handlers, close } = startKeeping(hub);
  onTestFinished(close);
  const picture = (moment) => {
    hub.recorder.observe({ type: 'picture', moment, jpeg: new Uint8Array(10) });
    return hub.history.files.path(moment, 'picture');
  };
  return { ...hub, handlers, picture, remove: (what) => handlers.deleteHistory(what, hub.caller()) };
}

test('a deleted period becomes a gap, and what lies outside it stays', async () => {
  const hub = keptStation();
  hub.cover(hub.porch, 0, 1000);
  hub.cover(hub.hall, 0, 1000);
  hub.see(hub.porch, 'across', 50, 900);
  hub.see(hub.porch, 'inside', 300, 310);
  hub.see(hub.porch, 'after', 400, 410);
  hub.see(hub.hall, 'elsewhere', 300, 310);
  const picture = hub.picture('inside');

  expect(await hub.remove({ camera: 'porch', fromMs: at(200), toMs: at(400) })).toEqual({ moments: 2 });
  const { coverage, moments } = secondsOf(hub, hub.porch);
  expect(coverage).toEqual([
    [0, 200],
    [400, 1000],
  ]);
  expect(moments.sort()).toEqual([
    [400, 410, 'ended'],
    [400, 900, 'ended'],
    [50, 200, 'lost'],
  ]);
  expect(existsSync(picture)).toBe(false);
  expect(secondsOf(hub, hub.hall)).toEqual({ coverage: [[0, 1000]], moments: [[300, 310, 'ended']] });
});

test('deleting the past of a live camera keeps whoever is there present, and the past does not come back', async () => {
  const hub = keptStation();
  hub.cover(hub.porch, 0, 100);
  hub.see(hub.porch, 'a', 10, 11, 'open');
  await hub.remove({ camera: hub.porch });
  hub.cover(hub.porch, 0, 110);
  hub.see(hub.porch, 'a', 10, 110, 'open');
  expect(secondsOf(hub, hub.porch)).toEqual({ coverage: [[100, 110]], moments: [[100, 110, 'open']] });
});

test('deleting one moment leaves a gap; deleting files leaves the words', async () => {
  const hub = keptStation();
  hub.cover(hub.porch, 0, 100);
  hub.see(hub.porch, 'a', 10, 20);
  hub.see(hub.porch, 'b', 30, 40);
  const picture = hub.picture('b');
  await hub.remove({ moment: 'a' });
  await hub.remove({ camera: hub.porch, filesOnly: true });
  expect(secondsOf(hub, hub.porch)).toEqual({
    coverage: [
      [0, 10],
      [20, 100],
    ],
    moments: [[30, 40, 'ended']],
  });
  expect(existsSync(picture)).toBe(false);
  await expect(hub.remove({ moment: 'a' })).rejects.toMatchObject({ code: 'not_found' });
});

test('more moments than one batch are all deleted, even with one start time', async () => {
  const hub = keptStation();
  for (let i = 0; i < 1200; i++) hub.see(hub.porch, `m${i}`, 10, 20);
  expect(await hub.remove({ camera: hub.porch })).toEqual({ moments: 1200 });
  expect(hub.view().series()).toEqual([]);
});

test('what is deleted cannot be read in the files, also if it was being exported', async () => {
  vi.useFakeTimers({ toFake: ['setInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const hub = keptStation();
  const stored = () => ['', '-wal'].map((end) => readFileSync(historyPath(hub.dataFolder) + end, 'latin1')).join();
  for (let i = 0; i < 400; i++) hub.see(hub.porch, `caller${i}`, i, i + 1);
  hub.recorder.flush();
  const reader = openHistoryDatabase(hub.dataFolder, { readOnly: true });
  reader.iterate('SELECT * FROM moments').next();
  await hub.remove({ camera: hub.porch });
  expect(stored().includes('caller')).toBe(true);
  reader.close();
  vi.advanceTimersByTime(CHECKPOINT_EVERY_MS);
  expect(stored().includes('caller')).toBe(false);
});

test('retention deletes old files first, and words later', async () => {
  const hub = keptStation();
  hub.cover(hub.porch, 0, 400 * DAY);
  for (const day of [1, 300, 399]) hub.see(hub.porch, `day${day}`, day * DAY, day * DAY + 5);
  const pictures = ['day1', 'day300', 'day399'].map(hub.picture);
  await hub.handlers.changeRetention({ wordsDays: 365, filesDays: 30 });
  expect(pictures.map(existsSync)).toEqual([false, false, true]);
  const { coverage, moments } = secondsOf(hub, hub.porch);
  expect([coverage[0][0] / DAY, moments.map(([from]) => from / DAY)]).toEqual([35, [300, 399]]);
});

test('a wild jump of the clock deletes nothing', async () => {
  const hub = keptStation();
  const retention = { wordsDays: 365, filesDays: 30 };
  hub.see(hub.porch, 'a', 0, 5);
  const picture = hub.picture('a');
  await hub.handlers.changeRetention(retention);
  hub.time.nowMs = at(20 * 365 * DAY);
  await hub.handlers.changeRetention(retention);
  expect(existsSync(picture)).toBe(true);
  expect(nextAgeClock(at(DAY), at(0))).toBe(at(0));
});

test('when the disk is short the oldest files go, and no more than needed', () => {
  const hub = keptStation();
  for (const second of [30, 10, 20]) hub.see(hub.porch, `m${second}`, second, second + 1);
  const pictures = ['m10', 'm20', 'm30'].map(hub.picture);
  makeRoom(hub.history, () => LIMITS.freeDiskBytes + 1 - pictures.filter(existsSync).length);
  expect(pictures.map(existsSync)).toEqual([false, false, true]);
});

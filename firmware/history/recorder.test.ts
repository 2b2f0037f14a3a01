import { expect, test, vi } from 'vitest';
import { at, refuseCommits, secondsOf, stationParts } from '../../test/support/station-parts.ts';
import { eraseCamera } from './deletion.ts';
import { startKeeping } from './keeping.ts';

test('an open moment lasts as long as its camera watches, and is lost from sight when it goes blind', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 1);
  hub.see(hub.porch, 'a', 1, 2, 'open');
  hub.cover(hub.porch, 0, 60);
  hub.recorder.flush();
  hub.time.nowMs = at(62);
  expect(secondsOf(hub, hub.porch)).toEqual({ coverage: [[0, 62]], moments: [[1, 62, 'open']] });

  hub.recorder.observe({ type: 'health', camera: hub.porch, health: { state: 'down', sinceMs: at(62) } });
  expect(secondsOf(hub, hub.porch)).toEqual({ coverage: [[0, 60]], moments: [[1, 60, 'lost']] });
});

test('coverage that grows, or comes a still at a time, writes nothing until it is flushed', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 1);
  const changes = () => hub.history.db.get('SELECT total_changes() AS n').n;
  const before = changes();
  for (let second = 2; second < 30; second++) hub.cover(hub.porch, 0, second);
  for (const second of [33, 37]) hub.cover(hub.porch, second, second + 1);
  expect(changes()).toBe(before);
  hub.recorder.flush();
  hub.time.nowMs = at(40);
  expect(secondsOf(hub, hub.porch).coverage).toEqual([
    [0, 29],
    [33, 34],
    [37, 40],
  ]);
});

test('after a crash, coverage and open moments end at the last checkpoint', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 10);
  hub.see(hub.porch, 'a', 5, 6, 'open');
  hub.cover(hub.porch, 0, 30);
  hub.recorder.flush();
  hub.cover(hub.porch, 0, 34);

  const restarted = stationParts(hub.dataFolder);
  restarted.time.nowMs = at(35);
  startKeeping(restarted).close();
  expect(secondsOf(restarted, hub.porch)).toEqual({ coverage: [[0, 30]], moments: [[5, 30, 'lost']] });
});

test('while the disk refuses a moment, its time is not claimed as watched; both are written once it can', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 10);
  const full = vi.spyOn(hub.history, 'saveMoment').mockImplementation(() => {
    throw new Error('disk full');
  });
  expect(() => hub.see(hub.porch, 'a', 20, 25)).toThrow('disk full');
  hub.cover(hub.porch, 0, 60);
  expect(() => hub.recorder.flush()).toThrow('disk full');
  expect(secondsOf(hub, hub.porch)).toEqual({ coverage: [[0, 10]], moments: [] });

  full.mockRestore();
  hub.recorder.flush();
  expect(secondsOf(hub, hub.porch)).toEqual({ coverage: [[0, 60]], moments: [[20, 25, 'ended']] });
});

test('someone who was in view when a camera went blind is lost from sight, even if the disk refused that', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 10);
  hub.see(hub.porch, 'before', 5, 10, 'open');
  const mend = refuseCommits(hub.history);
  hub.cover(hub.porch, 0, 20);
  const health = { state: 'down', sinceMs: at(20) };
  expect(() => hub.recorder.observe({ type: 'health', camera: hub.porch, health })).toThrow();
  expect(() => hub.cover(hub.porch, 100, 110)).toThrow();
  expect(() => hub.see(hub.porch, 'after', 105, 110, 'open')).toThrow();
  mend();
  hub.recorder.flush();
  expect(secondsOf(hub, hub.porch).moments).toEqual([
    [5, 20, 'lost'],
    [105, 110, 'open'],
  ]);
});

test('a finished moment is committed so that it survives a power cut', () => {
  const hub = stationParts();
  const levels = [];
  vi.spyOn(hub.history, 'saveMoment').mockImplementation(() => {
    levels.push(hub.history.db.get('PRAGMA synchronous').synchronous);
  });
  for (const state of ['open', 'ended']) hub.see(hub.porch, 'a', 1, 2, state);
  const [NORMAL, FULL] = [1, 2];
  expect(levels).toEqual([NORMAL, FULL]);
});

test('nothing that vision still says of an erased camera is stored or passed on', () => {
  const hub = stationParts();
  hub.cover(hub.porch, 0, 10);
  hub.see(hub.porch, 'a', 5, 10, 'open');
  hub.cameras.remove(hub.porch);
  eraseCamera(hub, hub.porch);
  const told = vi.fn();
  hub.recorder.on('observation', told);
  hub.cover(hub.porch, 0, 12);
  hub.see(hub.porch, 'a', 5, 12, 'lost');
  hub.recorder.close();
  const left = ['moments', 'coverage', 'series'].flatMap((table) => hub.history.db.all(`SELECT * FROM ${table}`));
  expect(left).toEqual([]);
  expect(told).not.toHaveBeenCalled();
});

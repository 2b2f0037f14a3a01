import { expect, test, vi } from 'vitest';
import { at, secondsOf, stationParts } from '../../test/support/station-parts.ts';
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

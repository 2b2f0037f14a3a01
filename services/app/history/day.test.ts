import { expect, test } from 'vitest';
import { lengthOf } from '../../../firmware/protocol/spans.ts';
import { timesIn } from '../words/times.ts';
import { countByHour, hoursOf, loadDay } from './day.ts';

const HOUR_MS = 3_600_000;
const times = timesIn('Europe/Paris', Date.parse('2026-12-01T12:00:00Z'));

test('a day is the station’s, also when its clocks change, and what is no past day is today', () => {
  expect(['2026-03-29', '2026-10-25'].map((date) => hoursOf(times.spanOf(date)).length)).toEqual([23, 25]);
  const today = { fromMs: Date.parse('2026-11-30T23:00:00Z'), toMs: Date.parse('2026-12-01T23:00:00Z') };
  for (const date of [undefined, '', 'soon', '2026-13-01', '2030-01-01']) expect(times.spanOf(date)).toEqual(today);
  expect(lengthOf(today)).toBe(24 * HOUR_MS);
});

test('a time carries its day unless that is the station’s today, in whatever order they are asked for', () => {
  const asked = ['2026-11-30T23:00:00Z', '2026-11-30T22:59:59Z', '2026-12-01T22:59:59Z', '2026-12-01T23:00:00Z'];
  expect(asked.map((time) => times.day(Date.parse(time)))).toEqual(['Today', 'Yesterday', 'Today', 'Tomorrow']);
  expect(asked.map((time) => /^\d/.test(times.when(Date.parse(time))))).toEqual([true, false, true, false]);
});

test('a stay counts once, in the hour in which it began, and an hour with a gap says so', () => {
  const day = { fromMs: 0, toMs: 3 * HOUR_MS };
  const stays = [
    { fromMs: -5, toMs: 5 },
    { fromMs: HOUR_MS - 1, toMs: 2 * HOUR_MS },
  ];
  const hours = countByHour(day, stays, [{ fromMs: 2 * HOUR_MS, toMs: 2.5 * HOUR_MS }]);
  expect(hours.map(({ count, hasGap }) => [count, hasGap])).toEqual([
    [1, false],
    [0, false],
    [0, true],
  ]);
});

test('a day of more moments than one reply holds is loaded whole', async () => {
  const all = Array.from({ length: 12_000 }, (_, index) => ({ id: `m${index}`, fromMs: 6000 - Math.floor(index / 2) }));
  async function call(_, { toMs, limit }) {
    const before = all.filter(({ fromMs }) => fromMs <= toMs);
    return { moments: before.slice(0, limit), more: before.length > limit, coverage: [] };
  }
  expect((await loadDay(call, { fromMs: 0, toMs: 6000 })).moments).toEqual(all);
});

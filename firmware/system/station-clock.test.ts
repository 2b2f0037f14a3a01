import { expect, test } from 'vitest';
import { at, secondsOf, stationParts, T0 } from '../../test/support/station-parts.ts';
import { clockTime } from '../alerts/notice.ts';
import { correctTimes } from '../history/correct-times.ts';
import { StationClock } from './station-clock.ts';

const [MINUTE, HOUR, YEAR] = [60_000, 3_600_000, 365 * 86_400_000];

function machine({ wallMs = T0, lastRanMs = 0, synchronised = undefined, sinceBootMs = HOUR } = {}) {
  const state = { wallMs, awakeMs: 0, sinceBootMs, synchronised };
  const system = Object.fromEntries(Object.keys(state).map((name) => [name, () => state[name]]));
  const clock = new StationClock(system, lastRanMs);
  const pass = (ms) => {
    for (const name of ['wallMs', 'awakeMs', 'sinceBootMs']) state[name] += ms;
    return clock.review();
  };
  const jump = (ms) => {
    state.wallMs += ms;
    return clock.review();
  };
  return { state, clock, pass, jump };
}

test('a box with no battery counts on from when it last ran, and is corrected once it knows the time', () => {
  const { state, clock, pass, jump } = machine({ wallMs: 0, lastRanMs: T0 - 1, synchronised: false });
  expect(clock.now()).toBe(T0);
  expect(pass(HOUR)).toBeUndefined();
  expect([clock.now(), clock.sure]).toEqual([T0 + HOUR, false]);
  state.synchronised = true;
  expect(jump(T0 + 8 * HOUR)).toEqual({ byMs: 8 * HOUR, wrongSinceMs: T0 });
  expect([clock.now(), clock.sure, clock.worthKeeping]).toEqual([T0 + 9 * HOUR, true, true]);
});

test.each([10 * YEAR, -10 * YEAR, HOUR, -HOUR])('a jump of %d ms that is soon undone changes nothing', (ms) => {
  const { clock, pass, jump } = machine();
  expect([jump(ms), pass(MINUTE), jump(-ms), pass(HOUR)]).toEqual([undefined, undefined, undefined, undefined]);
  expect(clock.now()).toBe(T0 + MINUTE + HOUR);
});

test('a leap that lasts is followed but not kept, and only what it timed moves when it is undone', () => {
  const { clock, pass, jump } = machine();
  jump(YEAR);
  expect(pass(10 * MINUTE)).toEqual({ byMs: YEAR, wrongSinceMs: undefined });
  expect(clock.worthKeeping).toBe(false);
  jump(-YEAR);
  expect(pass(10 * MINUTE)).toEqual({ byMs: -YEAR, wrongSinceMs: T0 + YEAR + 10 * MINUTE });
  expect([clock.now(), clock.worthKeeping]).toEqual([T0 + 20 * MINUTE, true]);
});

test('a clock that falls back by a year revives no key, until a time server agrees with it', () => {
  const { state, clock, pass, jump } = machine();
  jump(-YEAR);
  expect(pass(HOUR)).toBeUndefined();
  expect(clock.now()).toBe(T0 + HOUR);
  state.synchronised = true;
  expect(pass(0)).toEqual({ byMs: -YEAR, wrongSinceMs: T0 });
});

test('sleep is time that passed, and moves nothing', () => {
  const { state, clock, jump } = machine();
  state.sinceBootMs += HOUR;
  expect(jump(HOUR)).toEqual({ byMs: 0 });
  expect(clock.now()).toBe(T0 + HOUR);
});

test('a correction moves this run’s records, and leaves the time switched off as a gap', () => {
  const hub = stationParts();
  const words = (ms) => clockTime(ms, 'UTC');
  for (const from of [0, 101]) {
    hub.see(hub.porch, `m${from}`, from + 10, from + 20);
    hub.cover(hub.porch, from, from + 100);
    hub.recorder.close();
  }
  hub.history.addAlert({ id: 'a', kind: 'fall', atMs: at(120), headline: '', detail: `At ${words(at(120))}.` });
  correctTimes(hub.history, at(101), HOUR, words);
  hub.time.nowMs += HOUR;
  expect(secondsOf(hub, hub.porch)).toEqual({
    coverage: [
      [0, 100],
      [3701, 3801],
    ],
    moments: [
      [10, 20, 'ended'],
      [3711, 3721, 'ended'],
    ],
  });
  expect(hub.history.db.get('SELECT detail FROM alerts').detail).toBe('At 1:02 PM.');
});

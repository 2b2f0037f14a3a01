import { expect, test } from 'vitest';
import { ArrivalClock } from './arrival-clock.ts';

const START_MS = 1_800_000_000_000;

/** Stamps ten frames a second, and returns each stamp with the time at which the frame was taken. */
function stamps(seconds, { pts = (ms) => ms, arrival = (ms) => ms }) {
  const clock = new ArrivalClock();
  return Array.from({ length: 10 * seconds }, (_, index) => {
    const takenMs = 100 * index;
    const atMs = clock.stamp({ ptsMs: pts(takenMs), keyframe: index % 20 === 0 }, START_MS + arrival(takenMs));
    return { takenMs, atMs: atMs - START_MS };
  });
}

test.each([
  ['jump back', { pts: (ms) => (ms < 7300 ? 9e6 + ms : ms) }],
  ['jump ahead', { pts: (ms) => (ms < 7300 ? ms : 9e6 + ms) }],
  ['stand still', { pts: () => 5 }],
  ['are missing', { pts: () => undefined }],
  ['run fast', { pts: (ms) => ms * 1.02 }],
  ['run slow', { pts: (ms) => ms * 0.98 }],
  ['arrive in bursts', { arrival: (ms) => Math.ceil(ms / 400) * 400 }],
  ['arrive late after a stall', { arrival: (ms) => (ms > 9000 && ms < 15_000 ? 15_000 : ms) }],
  ['arrive late after a stall that ends a review', { arrival: (ms) => (ms > 10_000 && ms < 17_000 ? 17_000 : ms) }],
])('pictures keep their order and their true time when timestamps %s', (_, stream) => {
  const all = stamps(600, stream);
  expect(all.filter(({ atMs }, index) => atMs <= all[index - 1]?.atMs)).toEqual([]);
  expect(Math.max(...all.map(({ atMs, takenMs }) => Math.abs(atMs - takenMs)))).toBeLessThan(500);
});

test('B-frames keep their places', () => {
  const shown = (ms) => ms + (ms === 0 ? 0 : [-100, 300, -100, -100][(ms / 100) % 4]);
  const clock = new ArrivalClock();
  const order = Array.from({ length: 401 }, (_, index) => {
    const ptsMs = shown(100 * index);
    return { ptsMs, atMs: clock.stamp({ ptsMs, keyframe: index === 0 }, START_MS + 100 * index) };
  });
  expect(order.toSorted((a, b) => a.atMs - b.atMs)).toEqual(order.toSorted((a, b) => a.ptsMs - b.ptsMs));
});

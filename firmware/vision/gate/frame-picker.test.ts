import { describe, expect, test } from 'vitest';
import { FramePicker } from './frame-picker.ts';

const FRAME_MS = 100;

/** A camera without pictures: it counts what is decoded, and knows at which times something moves. */
function camera({ gopS, bytes, moves = (_s) => false, keyframesDecode = true, door = false }) {
  const packets = [];
  const looks = [];
  const work = { decoded: 0 };
  const footage = {
    async keyframe({ atMs }) {
      work.decoded++;
      return keyframesDecode ? { atMs } : undefined;
    },
    play(fromMs) {
      let next = packets.findLastIndex(({ keyframe, atMs }) => keyframe && atMs <= Math.max(0, fromMs));
      return {
        async *frames(wanted) {
          for (; next < packets.length; work.decoded++) {
            const { atMs } = packets[next++];
            if (wanted(atMs)) yield { atMs };
          }
        },
        close() {},
      };
    },
  };
  const picker = new FramePicker(footage, ({ atMs }) => moves(atMs / 1000));
  picker.gate.door = door;
  function arrive() {
    const atMs = packets.length * FRAME_MS;
    const keyframe = atMs % (gopS * 1000) === 0;
    const data = { length: keyframe ? 100_000 : bytes(atMs / 1000) };
    packets.push({ atMs, keyframe, data, format: { codec: 'h264', caps: 'video/x-h264' } });
    picker.add(packets.at(-1));
  }
  /** `lookMs` is how much video arrives during each look. */
  async function runUntil(seconds, lookMs = 0) {
    while (packets.length * FRAME_MS < seconds * 1000) {
      arrive();
      for await (const { atMs } of picker.frames()) {
        looks.push(atMs / 1000);
        for (let ms = 0; ms < lookMs && packets.length * FRAME_MS < seconds * 1000; ms += FRAME_MS) arrive();
        picker.gate.looked(atMs, moves(atMs / 1000));
      }
    }
  }
  return { picker, work, runUntil, looksIn: (from, to) => looks.filter((s) => s >= from && s <= to) };
}

const between = (from, to) => (s) => s >= from && s <= to;
const walk = between(34, 36);

describe('an idle camera', () => {
  test.each([
    [200, 15],
    [9000, 30],
  ])('with %i bytes a frame has only %i keyframes a minute decoded', async (size, keyframes) => {
    const { work, runUntil } = camera({ gopS: 2, bytes: () => size });
    await runUntil(10);
    work.decoded = 0;
    await runUntil(70);
    expect(work.decoded).toBe(keyframes);
  });

  test('with keyframes far apart rests on its sizes, and still counts as watched', async () => {
    const { picker, work, runUntil } = camera({ gopS: 10, bytes: () => 200 });
    await runUntil(20);
    work.decoded = 0;
    await runUntil(78);
    expect(work.decoded).toBe(6);
    expect(picker.quietUntilMs).toBeGreaterThan(77_000);
  });

  test('whose keyframes cannot be decoded alone is still looked at', async () => {
    const { runUntil, looksIn } = camera({ gopS: 2, bytes: () => 200, keyframesDecode: false });
    await runUntil(30);
    expect(looksIn(20, 24).length).toBeGreaterThan(1);
  });
});

describe('a two-second walk between keyframes ten seconds apart is looked at', () => {
  test.each([
    ['at a variable rate', (s) => (walk(s) ? 900 : 200)],
    ['at a constant rate', () => 9000],
  ])('%s', async (_, bytes) => {
    const { runUntil, looksIn } = camera({ gopS: 10, bytes, moves: walk });
    await runUntil(37);
    expect(looksIn(34, 36).length).toBeGreaterThanOrEqual(8);
  });
});

test('a keyframe that differs brings the frames before it, whatever the sizes said', async () => {
  const { runUntil, looksIn } = camera({ gopS: 10, bytes: () => 200, moves: between(37, 41) });
  await runUntil(42);
  expect(looksIn(37, 40).length).toBeGreaterThanOrEqual(12);
});

test('the camera’s own signal wakes it, and one that is never taken back times out', async () => {
  const { picker, runUntil, looksIn } = camera({ gopS: 2, bytes: () => 200 });
  await runUntil(11);
  picker.gate.signal(true);
  await runUntil(70);
  expect(looksIn(11, 12).length).toBeGreaterThanOrEqual(4);
  expect(looksIn(61, 68.9)).toHaveLength(2);
});

test('a door whose sizes say nothing does not wait for the next keyframe', async () => {
  const { runUntil, looksIn } = camera({ gopS: 2, bytes: () => 9000, door: true });
  await runUntil(21.9);
  expect(looksIn(20.1, 21.9).length).toBeGreaterThanOrEqual(4);
});

test('overload lowers the rate first, then keeps to keyframes, and then recovers', async () => {
  const { picker, runUntil, looksIn } = camera({ gopS: 2, bytes: () => 900, moves: () => true });
  await runUntil(40, 300);
  expect(picker.hurried).toBe(true);
  expect(looksIn(30, 38).length).toBeGreaterThanOrEqual(19);
  await runUntil(80, 1500);
  expect(looksIn(72, 80).length).toBeGreaterThan(0);
  await runUntil(120);
  expect(picker.hurried).toBe(false);
  expect(looksIn(110, 118).length).toBeGreaterThanOrEqual(40);
});

test('a look that takes very long is not blamed on the video', async () => {
  const { picker, runUntil } = camera({ gopS: 2, bytes: () => 9000 });
  await runUntil(40, 40_000);
  expect(picker.undecodable).toBe(false);
});

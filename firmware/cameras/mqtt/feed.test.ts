import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { MOTION_LASTS_MS } from '../motion-signal.ts';
import { Feed } from './feed.ts';
import { FIRMWARE_ROWS } from './firmwares.ts';
import { PacketLengths } from './packet-lengths.ts';
import { readAddress, readVideo } from './payloads.ts';

afterEach(() => vi.useRealTimers());

function feedOf(row) {
  const [pushed, sent] = [[], []];
  const options = { row, announced: {}, clock: () => 1e12, push: (p) => pushed.push(p), send: (t) => sent.push(t) };
  const feed = new Feed(options);
  const say = (topic, payload, retain = false) => feed.receive({ topic, payload: Buffer.from(payload), retain });
  return { feed, pushed, sent, say };
}

test('an ON with no OFF times out', () => {
  vi.useFakeTimers();
  const { pushed, say } = feedOf(FIRMWARE_ROWS.thingino);
  say('cameras/a/motion/state', 'ON');
  vi.advanceTimersByTime(MOTION_LASTS_MS - 1);
  say('cameras/a/motion/state', 'ON');
  vi.advanceTimersByTime(MOTION_LASTS_MS - 1);
  expect(pushed.map(({ on }) => on)).toEqual([true]);
  vi.advanceTimersByTime(1);
  expect(pushed.map(({ on }) => on)).toEqual([true, false]);
});

test('a camera that can be asked for stills is asked for as long as it is online', () => {
  vi.useFakeTimers();
  const { sent, say } = feedOf(FIRMWARE_ROWS.mjpeg2sd);
  say('home/sensor/a/lwt', 'online');
  vi.advanceTimersByTime(9000);
  say('home/sensor/a/lwt', 'offline');
  expect(sent).toEqual(Array(5).fill('home/sensor/a/cmd'));
  expect(vi.getTimerCount()).toBe(0);
});

test('the first slice says whether video is a keyframe', () => {
  const units = (...types) => Buffer.from(types.flatMap((type) => [0, 0, 0, 1, 0x60 | type, 9, 9]));
  expect([units(9, 7, 8, 5), units(9, 1), units(7, 8)].map((data) => readVideo(data)?.keyframe)).toEqual([
    true,
    false,
    undefined,
  ]);
});

test.each(['/dev/video0', 'file:///etc/hostname', 'libcamera:', 'mqtt:abc', 'rtsp://'])(
  '%s cannot be offered',
  (text) => {
    expect(readAddress(Buffer.from(text))).toBeUndefined();
  },
);

test('no payload on any topic throws, or yields a picture from the future', async () => {
  const key = fc.constantFrom(
    '~',
    't',
    'topic',
    'avty',
    'availability',
    'dev_cla',
    'stat_t',
    'Info2',
    'ip',
    '__proto__',
  );
  const payload = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    fc.json(),
    fc.dictionary(key, fc.oneof(fc.jsonValue(), fc.constantFrom('motion', '~/a', 'a'))).map((o) => JSON.stringify(o)),
    fc.constantFrom('ON', 'off', 'online', '/9j/4AAQ', 'http://[', 'constructor'),
  );
  const level = fc.oneof(fc.string(), fc.integer().map(String), fc.constant('9'.repeat(400)));
  const message = fc.tuple(fc.nat(), level, payload, fc.boolean());
  const property = fc.property(fc.constantFrom(...Object.values(FIRMWARE_ROWS)), fc.array(message), (row, messages) => {
    const { feed, pushed, say } = feedOf(row);
    const topics = [...Object.keys(row.topics), 'a'];
    for (const [pick, word, body, retain] of messages)
      say(
        topics[pick % topics.length].replaceAll('+', () => word),
        body,
        retain,
      );
    feed.close();
    for (const { atMs = 1 } of pushed) expect(atMs > 0 && atMs <= 1e12).toBe(true);
  });
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});

test('the length guard finds the first oversized packet however the stream is cut', async () => {
  const spell = (length) => (length < 128 ? [length] : [(length % 128) | 128, ...spell(length >> 7)]);
  const lengths = fc.array(fc.nat(20_000), { maxLength: 8 });
  const property = fc.property(lengths, fc.integer({ min: 1, max: 5000 }), fc.nat(255), (all, step, filler) => {
    const stream = Buffer.concat(all.flatMap((n) => [Buffer.from([0x30, ...spell(n)]), Buffer.alloc(n, filler)]));
    const guard = new PacketLengths();
    let accepted = true;
    for (let at = 0; accepted && at < stream.length; at += step)
      accepted = guard.accepts(stream.subarray(at, at + step), 17_000);
    expect(accepted).toBe(all.every((n) => n <= 17_000));
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
  expect(new PacketLengths().accepts(Buffer.from([0x30, 0x80, 0x80, 0x80, 0x80, 0]), 100)).toBe(false);
});

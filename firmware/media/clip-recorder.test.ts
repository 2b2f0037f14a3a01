import { expect, test } from 'vitest';
import { ClipRecorder } from './clip-recorder.ts';
import { ANNEX_B_H264 } from './frame.ts';
import { GopRing } from './ring.ts';

/** Plays 100 s at ten frames a second, and does each of `events` at its second. */
function record(gopSeconds, events) {
  const [ring, clips] = [new GopRing(), []];
  const recorder = new ClipRecorder(ring, ({ moments, packets, fromMs }) =>
    clips.push({ moments, keyframeMs: packets[0].atMs, fromMs, toMs: packets.at(-1).atMs }),
  );
  for (let atMs = 0; atMs < 100_000; atMs += 100) {
    const packet = { atMs, data: new Uint8Array(10), keyframe: atMs % (gopSeconds * 1000) === 0, format: ANNEX_B_H264 };
    ring.push(packet);
    recorder.add(packet);
    events[atMs / 1000]?.(recorder);
  }
  recorder.flush();
  return clips;
}

test('a clip runs from a keyframe before the moment until just after it', () => {
  const clips = record(2, { 32: (r) => r.begin('a', 31_000), 36: (r) => r.end('a', 35_000) });
  expect(clips).toEqual([{ moments: ['a'], keyframeMs: 28_000, fromMs: 28_000, toMs: 37_000 }]);
});

test('a clip stays under twenty seconds, and is shared only by moments that get enough of it', () => {
  const begin = (moment, atMs) => (recorder) => recorder.begin(moment, atMs);
  const clips = record(2, { 32: begin('a', 31_000), 36: begin('b', 35_000), 46: begin('c', 45_000) });
  expect(clips).toMatchObject([
    { moments: ['a', 'b'], fromMs: 28_000, toMs: 47_500 },
    { moments: ['c'], fromMs: 42_000, toMs: 61_500 },
  ]);
});

test('where the last keyframe is long ago, the clip still begins just before the moment', () => {
  expect(record(40, { 76: (r) => r.begin('a', 75_000) })).toMatchObject([
    { keyframeMs: 40_000, fromMs: 72_000, toMs: 91_500 },
  ]);
});

test('a stream that ends gives what there is', () => {
  expect(record(2, { 98: (r) => r.begin('a', 97_000) })).toMatchObject([{ fromMs: 94_000, toMs: 99_900 }]);
});

test('the ring keeps to its memory, even if no keyframe ever follows', () => {
  const ring = new GopRing({ maxBytes: 1000 });
  for (let atMs = 0; atMs < 500; atMs++) {
    ring.push({ atMs, data: new Uint8Array(10), keyframe: atMs === 0, format: ANNEX_B_H264 });
    expect(ring.since(0).length).toBeLessThanOrEqual(100);
  }
});

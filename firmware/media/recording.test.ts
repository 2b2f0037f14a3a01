import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { ffmpegFile, makeVideo } from '../../test/support/video-files.ts';
import { Decoder } from './decoder.ts';
import { readVideo } from './file.ts';
import { decodeKeyframe } from './keyframes.ts';
import { openRecording } from './recording.ts';

const middleRow = ({ y, width, height }) => hash('md5', y.data.subarray((height >> 1) * y.stride).subarray(0, width));

async function play(path) {
  const { footage, packets, close } = await openRecording(path, { startMs: 5000 });
  const [frames, keyframes] = [[], []];
  const playback = footage.play(0);
  for await (const packet of packets) {
    if (packet.keyframe) keyframes.push(await footage.keyframe(packet));
    frames.push(...(await Array.fromAsync(playback.frames(() => true))));
  }
  frames.push(...(await Array.fromAsync(playback.frames(() => true, true))));
  await close();
  return { frames, keyframes };
}

test.each(['h264', 'bFrames', 'openGop', 'h265', 'mjpeg'])(
  '%s: every frame comes in order, and a keyframe alone is the same picture at once',
  async (encoder) => {
    const { frames, keyframes } = await play(await makeVideo({ encoder }));
    expect(frames.map(({ atMs }) => Math.round(atMs))).toEqual(Array.from({ length: 60 }, (_, n) => 5000 + 100 * n));
    expect(keyframes.length).toBeGreaterThanOrEqual(6);
    for (const keyframe of keyframes) {
      expect(middleRow(keyframe)).toBe(middleRow(frames.find(({ atMs }) => atMs === keyframe.atMs)));
    }
  },
);

test.each([
  ['an animation', [], 'gif', 20],
  ['a bare stream', ['-c', 'copy'], 'h264', 20],
  ['a transport stream', ['-c', 'copy'], 'ts', 20],
  ['odd sides in full colour', ['-vf', 'scale=321:241', '-pix_fmt', 'yuv444p'], 'mkv', 20],
  ['a picture', ['-frames', '1'], 'png', 1],
])('%s is read', async (_, options, extension, count) => {
  const { frames } = await play(await ffmpegFile(['-i', await makeVideo(), '-t', '2', ...options], extension));
  expect(new Set(frames.map(({ atMs }) => atMs)).size).toBe(count);
});

test('a file that was cut between keyframes is seen from its first moment', async () => {
  const { frames } = await play(await ffmpegFile(['-ss', '0.5', '-i', await makeVideo(), '-c', 'copy']));
  expect(frames.filter(({ atMs }) => atMs > 5050 && atMs < 5450)).toHaveLength(4);
});

test('an open GOP can be joined at any keyframe', async () => {
  const path = await makeVideo({ encoder: 'openGop' });
  const [{ frames }, packets] = [await play(path), await Array.fromAsync(readVideo(path, { startMs: 5000 }))];
  const decoder = new Decoder({ masks: [] });
  const joined = await Array.fromAsync(decoder.all(packets.slice(15)));
  await decoder.close();
  expect(joined.map(middleRow)).toEqual(frames.slice(20).map(middleRow));
});

test('a damaged stretch costs only itself', async () => {
  const packets = await Array.fromAsync(readVideo(await makeVideo()));
  for (const packet of packets.slice(10, 14)) packet.data = packet.data.map((_, index) => index * 37);
  const decoder = new Decoder({ masks: [] });
  const frames = await Array.fromAsync(decoder.all(packets));
  await decoder.close();
  expect(frames.filter(({ atMs }) => atMs >= 2000)).toHaveLength(40);
  await decodeKeyframe(packets[10], []);
  expect(await decodeKeyframe(packets[20], [])).toMatchObject({ atMs: 2000 });
});

test('what is no video gets one clear line', async () => {
  const folder = scratchFolder();
  const files = {
    'notes.mp4': 'Buy milk.\n'.repeat(50),
    'empty.mp4': '',
    'cut.mp4': readFileSync(await makeVideo()).subarray(0, 3000),
    'sound.mp4': readFileSync(await ffmpegFile(['-f', 'lavfi', '-i', 'sine=d=1'])),
  };
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), content);
    await expect(play(join(folder, name))).rejects.toThrow(`${name} is not a video that can be read.`);
  }
  await expect(play(join(folder, 'gone.mp4'))).rejects.toThrow('There is no file at');
  await expect(play(folder)).rejects.toThrow('is not a file');
});

test("a file's name is never read as part of a pipeline", async () => {
  const path = join(scratchFolder(), 'a "b" ! fakesink %20 é.mp4');
  writeFileSync(path, readFileSync(await makeVideo()));
  expect((await play(path)).frames).toHaveLength(60);
});

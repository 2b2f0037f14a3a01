import { expect, test } from 'vitest';
import { MotionSense } from './motion.ts';

const [width, height] = [640, 360];

function frame(brightness) {
  const data = Uint8Array.from({ length: width * height }, (_, at) => brightness(at % width, Math.floor(at / width)));
  return { width, height, y: { data, stride: width } };
}

const room = (x, y) => 60 + x / 8 + y / 8;

test.each([
  ['a distant figure', true, (x, y) => (x > 300 && x < 325 && y > 100 && y < 160 ? 20 : room(x, y))],
  ['a change of exposure', false, (x, y) => room(x, y) + 40],
  ['sensor noise', false, (x, y) => room(x, y) + 20 * Math.sin(x * 12.9898 + y * y * 78.233)],
])('%s: motion is %s', (_what, moved, after) => {
  const sense = new MotionSense();
  expect([sense.moved(frame(room)), sense.moved(frame(after))]).toEqual([false, moved]);
});

// The usual recorder's method, as a program: ffmpeg decodes every frame, motion is found five times a second at 720p,
// and Watchful's own model and engine run on every region that moved. It prints a line for each frame.
import { spawn } from 'node:child_process';
import { startInference } from '../../../firmware/vision/models/start-inference.ts';

const [WIDTH, HEIGHT, CELL] = [1280, 720, 8];
const [COLUMNS, ROWS, LUMA] = [WIDTH / CELL, HEIGHT / CELL, WIDTH * HEIGHT];
const MOTION = { step: 30, leastCells: 10, learning: 0.05 };
const REGION = { least: 320, room: 1.35 };

const inference = startInference();

function changedCells(pixels: Uint8Array, background: Float32Array, first: boolean) {
  const changed = new Set<number>();
  for (let cell = 0; cell < background.length; cell++) {
    const value = pixels[Math.floor(cell / COLUMNS) * CELL * WIDTH + (cell % COLUMNS) * CELL];
    if (!first && Math.abs(value - background[cell]) > MOTION.step) changed.add(cell);
    background[cell] += (first ? 1 : MOTION.learning) * (value - background[cell]);
  }
  return changed;
}

/** A square around each patch of changed cells, unless an earlier square already holds it. */
function regions(changed: Set<number>) {
  const squares = [];
  for (const seed of changed) {
    const patch = [seed];
    changed.delete(seed);
    for (const cell of patch) {
      for (const step of [1, 2, COLUMNS, 2 * COLUMNS].flatMap((size) => [size, -size])) {
        if (changed.delete(cell + step)) patch.push(cell + step);
      }
    }
    if (patch.length < MOTION.leastCells) continue;
    const [xs, ys] = [
      patch.map((cell) => (cell % COLUMNS) * CELL),
      patch.map((cell) => Math.floor(cell / COLUMNS) * CELL),
    ];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    if (squares.some(({ x, y, side }) => x <= left && y <= top && right <= x + side && bottom <= y + side)) continue;
    const side = Math.min(HEIGHT, Math.max(REGION.least, REGION.room * Math.max(right - left, bottom - top)));
    const place = (from: number, to: number, limit: number) =>
      Math.max(0, Math.min(limit - side, (from + to - side) / 2));
    squares.push({ x: place(left, right, WIDTH), y: place(top, bottom, HEIGHT), side });
  }
  return squares.map(({ x, y, side }) => ({ x: x / WIDTH, y: y / HEIGHT, width: side / WIDTH, height: side / HEIGHT }));
}

async function countPeople(pixels: Uint8Array, changed: Set<number>) {
  const [u, v] = [LUMA, 1.25 * LUMA].map((start) => ({ data: pixels.subarray(start), stride: WIDTH / 2 }));
  const frame = { atMs: 0, width: WIDTH, height: HEIGHT, y: { data: pixels, stride: WIDTH }, u, v };
  const people = [];
  for (const region of regions(changed)) {
    for (const { label, box } of await inference.detect(frame, region, { minScore: 0.5 })) {
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const known = people.some(
        (other) => x > other.x && x < other.x + other.width && y > other.y && y < other.y + other.height,
      );
      if (label === 'person' && !known) people.push(box);
    }
  }
  return people.length;
}

async function watch(url: string, camera: number) {
  const output = `-vf fps=5,scale=${WIDTH}:${HEIGHT} -f rawvideo -pix_fmt yuv420p -`.split(' ');
  const args = ['-v', 'error', '-threads', '2', '-rtsp_transport', 'tcp', '-i', url, ...output];
  const ffmpeg = spawn('ffmpeg', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [pixels, background] = [Buffer.alloc(1.5 * LUMA), new Float32Array(COLUMNS * ROWS)];
  let [filled, frames] = [0, 0];
  for await (const chunk of ffmpeg.stdout) {
    for (let used = 0; used < chunk.length; ) {
      const copied = chunk.copy(pixels, filled, used);
      [used, filled] = [used + copied, (filled + copied) % pixels.length];
      if (filled > 0) continue;
      const people = await countPeople(pixels, changedCells(pixels, background, frames++ === 0));
      console.log(JSON.stringify({ camera, atMs: Date.now(), people }));
    }
  }
}

await Promise.all(process.argv.slice(2).map(watch));

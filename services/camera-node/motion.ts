import type { Frame } from '../../firmware/media/frame.ts';

const [COLUMNS, ROWS] = [32, 24];
/** Each cell's brightness is the mean of this many samples across and down, which evens out sensor noise. */
const SAMPLES = 6;
const CHANGED_BY = 12;
const CHANGED_CELLS = 2;

function cellsOf({ width, height, y }: Frame): Float32Array {
  const cells = new Float32Array(COLUMNS * ROWS);
  for (let down = 0; down < ROWS * SAMPLES; down++) {
    const line = Math.floor(((down + 0.5) * height) / (ROWS * SAMPLES)) * y.stride;
    for (let across = 0; across < COLUMNS * SAMPLES; across++) {
      const cell = Math.floor(down / SAMPLES) * COLUMNS + Math.floor(across / SAMPLES);
      const sample = y.data[line + Math.floor(((across + 0.5) * width) / (COLUMNS * SAMPLES))] ?? 0;
      cells[cell] = (cells[cell] ?? 0) + sample / SAMPLES ** 2;
    }
  }
  return cells;
}

/** Says only whether something moved. The hub decides what it was. */
export class MotionSense {
  #before: Float32Array | undefined;

  moved(frame: Frame): boolean {
    const [before, now] = [this.#before, cellsOf(frame)];
    this.#before = now;
    if (!before) return false;
    const changes = now.map((value, cell) => value - (before[cell] ?? 0));
    // A change of exposure shifts every cell alike.
    const shift = changes.toSorted()[changes.length / 2] ?? 0;
    return changes.filter((change) => Math.abs(change - shift) > CHANGED_BY).length >= CHANGED_CELLS;
  }
}

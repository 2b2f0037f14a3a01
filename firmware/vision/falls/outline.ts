import type { Frame } from '../../media/frame.ts';
import type { Box, Point } from '../../protocol/fields.ts';
import { cellsIn, shrink, type Thumbnail } from '../motion/thumbnail.ts';
import { type Body, boxAround, median } from './body.ts';

/** In brightness steps, at ordinary exposure. A dim picture has less contrast to give. */
const CHANGED = 22;
const ORDINARY_BRIGHTNESS = 110;
/** Of a square as high as the person. Standing, they fill about 0.17 of it. */
const LEAST_AREA = 0.035;
/** The top of an outline is taken this far down it, past a raised arm or knee. */
const TOP_SHARE = 0.3;
const MOVING_SHARE = 0.2;
/** The share of the first box, from its top, that shows only the room behind once they have left it. */
const VACATED_SHARE = 0.75;

/**
 * What has changed since the first frame in which a person was followed. It tells a body from furniture that looks
 * like one, and where the body is when it is a blur or a heap.
 */
export class Outline {
  readonly #firstBox: Box;
  readonly #aspect: number;
  #first: Thumbnail | undefined;
  #now: Thumbnail | undefined;
  #changed = new Uint8Array();
  #moving = new Uint8Array();

  constructor(firstBox: Box, aspect: number) {
    this.#firstBox = firstBox;
    this.#aspect = aspect;
  }

  see(frame: Frame): void {
    const now = shrink(frame);
    this.#first ??= now;
    this.#changed = differences(now, this.#first);
    this.#moving = differences(now, this.#now ?? now);
    this.#now = now;
  }

  /** Whether the body lies where they began, or on pixels that have changed since. */
  bears({ shoulders, hips, knees }: Body): boolean {
    const { x, y, width, height } = this.#firstBox;
    const points = [0, 0.33, 0.67].flatMap((share) => [along(shoulders, hips, share), along(hips, knees, share)]);
    const isAtFirst = (point: Point): boolean =>
      Math.abs(point.x / this.#aspect - x - width / 2) < width / 2 && Math.abs(point.y - y - height / 2) < height / 2;
    const hasChanged = (point: Point): boolean =>
      this.#cellsIn(boxAround([point], 0.03 * height, this.#aspect)).some((cell) => this.#changed[cell]);
    return points.filter((point) => isAtFirst(point) || hasChanged(point)).length > points.length / 2;
  }

  /** The top and the middle of whatever has arrived in a region, if there is enough of it to be the person. */
  find(region: Box): { top: Point; middle: Point; moving: boolean; clearOfStart: boolean } | undefined {
    const { columns = 1, rows = 1 } = this.#now ?? {};
    const { width, height } = this.#firstBox;
    const vacated = new Set(this.#cellsIn({ ...this.#firstBox, height: VACATED_SHARE * height }));
    const cells = this.#cellsIn(region).filter(
      (cell) => this.#changed[cell] && (this.#moving[cell] || !vacated.has(cell)),
    );
    const leastCells = LEAST_AREA * (Math.max(width * this.#aspect, height) * rows) ** 2;
    if (cells.length < leastCells) return undefined;
    const start = new Set(this.#cellsIn(this.#firstBox));
    const clearOfStart = cells.filter((cell) => !start.has(cell)).length >= leastCells;
    const x = (median(cells.map((cell) => cell % columns)) / columns) * this.#aspect;
    const levelAt = (share: number): number =>
      Math.floor((cells[Math.floor(share * cells.length)] ?? 0) / columns) / rows;
    const moving = cells.filter((cell) => this.#moving[cell]).length > MOVING_SHARE * cells.length;
    return { top: { x, y: levelAt(TOP_SHARE) }, middle: { x, y: levelAt(0.5) }, moving, clearOfStart };
  }

  /** Row by row. */
  #cellsIn(box: Box): number[] {
    return this.#now ? [...cellsIn(this.#now, box)] : [];
  }
}

const along = (a: Point, b: Point, share: number): Point => ({
  x: a.x + share * (b.x - a.x),
  y: a.y + share * (b.y - a.y),
});

/** A camera adjusts its exposure when someone moves, so the usual ratio between the two pictures is taken out. */
function differences(now: Thumbnail, before: Thumbnail): Uint8Array<ArrayBuffer> {
  const samples = Array.from({ length: 200 }, (_, at) => Math.floor(((at + 0.5) * now.y.length) / 200));
  const gain = median(samples.map((cell) => (now.y[cell] ?? 1) / (before.y[cell] || 1)));
  const least =
    CHANGED * Math.max(0.5, Math.min(1, median(samples.map((cell) => now.y[cell] ?? 0)) / ORDINARY_BRIGHTNESS));
  return now.y.map((value, cell) => {
    const colour =
      Math.abs((now.u[cell] ?? 0) - (before.u[cell] ?? 0)) + Math.abs((now.v[cell] ?? 0) - (before.v[cell] ?? 0));
    return Number(Math.abs(value - gain * (before.y[cell] ?? 0)) + colour > least);
  });
}

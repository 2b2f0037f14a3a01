import type { Frame } from '../../media/frame.ts';
import type { Box } from '../../protocol/fields.ts';
import { scaled, touches } from '../geometry.ts';
import { movingBlobs } from '../motion/blobs.ts';
import { cellsIn, shrink, type Thumbnail } from '../motion/thumbnail.ts';

/** In brightness steps, with colour counted in. */
const CHANGED = 30;
const STEADY = 16;
/** When this much of the picture has changed, it was the light. */
const RELIT_SHARE = 0.2;
/** A shadow or a nudged chair changes a thin or ragged part of its box. */
const SOLID_SHARE = 0.35;
/** Each costs a turn at the model. The rest wait for the next check. */
const MOST_AT_ONCE = 4;

export interface Change {
  box: Box;
  /** It stands out from its surroundings more than what was there before, so something came rather than went. */
  added: boolean;
}

function difference(a: Thumbnail, b: Thumbnail, cell: number, other = cell): number {
  const of = (plane: 'y' | 'u' | 'v'): number => Math.abs((a[plane][cell] ?? 0) - (b[plane][other] ?? 0));
  return of('y') + 1.5 * (of('u') + of('v'));
}

/** Finds what has changed in the still scene and stayed changed, such as a thing that was put down. */
export class Changes {
  #settled: Thumbnail | undefined;
  #previous: Thumbnail | undefined;
  /** Cells of `#settled` that someone has stood in front of ever since it was taken. */
  #unseen = new Uint8Array();

  /** `busy` places hold someone, or motion. Each change is reported once, when it is clear of them. */
  see(frame: Frame, busy: readonly Box[]): Change[] | 'relit' {
    const [now, previous, settled] = [shrink(frame), this.#previous, this.#settled];
    this.#previous = now;
    const hidden = new Uint8Array(now.y.length);
    for (const box of busy) for (const cell of cellsIn(now, box)) hidden[cell] = 1;
    if (!settled || !previous || settled.y.length !== now.y.length) return this.#beginAgain(now, hidden);

    const changed = new Uint8Array(now.y.length);
    let count = 0;
    for (let cell = 0; cell < changed.length; cell++) {
      if (hidden[cell] || difference(now, previous, cell) > STEADY) continue;
      if (this.#unseen[cell] || difference(now, settled, cell) <= CHANGED) this.#adopt(now, cell);
      else count += changed[cell] = 1;
    }
    if (count > RELIT_SHARE * changed.length) return this.#beginAgain(now, hidden);
    const clear =
      count === 0 ? [] : movingBlobs(now, changed, changed).filter((blob) => !busy.some((box) => touches(box, blob)));
    return clear.slice(0, MOST_AT_ONCE).flatMap((blob) => {
      const cells = [...cellsIn(now, blob)].filter((cell) => changed[cell]);
      const change = describe(cells, changed, now, settled);
      for (const cell of cells) this.#adopt(now, cell);
      return change ?? [];
    });
  }

  #beginAgain(now: Thumbnail, hidden: Uint8Array<ArrayBuffer>): 'relit' {
    this.#settled = structuredClone(now);
    this.#unseen = hidden;
    return 'relit';
  }

  #adopt(now: Thumbnail, cell: number): void {
    const settled = this.#settled as Thumbnail;
    settled.y[cell] = now.y[cell] ?? 0;
    settled.u[cell] = now.u[cell] ?? 0;
    settled.v[cell] = now.v[cell] ?? 0;
    this.#unseen[cell] = 0;
  }
}

function describe(cells: number[], changed: Uint8Array, now: Thumbnail, before: Thumbnail): Change | undefined {
  const { columns, rows } = now;
  const [xs, ys] = [cells.map((cell) => cell % columns), cells.map((cell) => Math.floor(cell / columns))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
  if (cells.length < SOLID_SHARE * width * height || Math.min(width, height) < 2) return undefined;
  const box = { x: left / columns, y: top / rows, width: width / columns, height: height / rows };
  // A thing has an outline where the change ends, and the bare table has none.
  const outline = cells.flatMap((cell) =>
    [-2, 2, -2 * columns, 2 * columns]
      .filter((step) => changed[cell + step] === 0)
      .map((step) => [cell, cell + step] as const),
  );
  const contrast = (picture: Thumbnail): number =>
    outline.reduce((sum, [inner, outer]) => sum + difference(picture, picture, inner, outer), 0);
  return { box: scaled(box, 1.05), added: contrast(now) > 1.3 * contrast(before) };
}

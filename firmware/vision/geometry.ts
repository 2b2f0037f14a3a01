// Boxes and points are fractions of the picture. `aspect` is the picture's width over its height.
import type { Box, Point, Polygon } from '../protocol/fields.ts';

export const WHOLE_PICTURE: Box = { x: 0, y: 0, width: 1, height: 1 };
const EDGE_MARGIN = 0.015;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function area({ width, height }: Box): number {
  return width * height;
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where the subject meets the ground. */
export function foot({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height };
}

/** The longer side, in picture heights. */
export function size({ width, height }: Box, aspect: number): number {
  return Math.max(width * aspect, height);
}

/** In picture heights. */
export function distance(a: Point, b: Point, aspect: number): number {
  return Math.hypot((a.x - b.x) * aspect, a.y - b.y);
}

/** How far apart two boxes are, in lengths of the larger. */
export function lengthsApart(a: Box, b: Box, aspect: number): number {
  return distance(centre(a), centre(b), aspect) / Math.max(size(a, aspect), size(b, aspect));
}

export function intersection(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function touches(a: Box, b: Box): boolean {
  return area(intersection(a, b)) > 0;
}

export function clipped(box: Box): Box {
  return intersection(box, WHOLE_PICTURE);
}

export function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Intersection over union. */
export function overlap(a: Box, b: Box): number {
  const shared = area(intersection(a, b));
  return shared && shared / (area(a) + area(b) - shared);
}

/** The share of `inner` that lies in `outer`. */
export function shareInside(inner: Box, outer: Box): number {
  const shared = area(intersection(inner, outer));
  return shared && shared / area(inner);
}

/** Near 1 if either box lies in the other. */
export function nesting(a: Box, b: Box): number {
  return Math.max(shareInside(a, b), shareInside(b, a));
}

/** Scales a box about its centre. */
export function scaled(box: Box, factor: number): Box {
  const { x, y } = centre(box);
  const [width, height] = [box.width * factor, box.height * factor];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function shifted(box: Box, by: Point): Box {
  return { ...box, x: box.x + by.x, y: box.y + by.y };
}

export function touchesEdge({ x, y, width, height }: Box): boolean {
  return Math.min(x, y, 1 - x - width, 1 - y - height) < EDGE_MARGIN;
}

export function bounds(outline: Polygon): Box {
  return outline.map((point) => ({ ...point, width: 0, height: 0 })).reduce(union);
}

/** By the even-odd rule. */
export function encloses(outline: Polygon, { x, y }: Point): boolean {
  const crossed = outline.filter((a, index) => {
    const b = outline.at(index - 1) ?? a;
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
  });
  return crossed.length % 2 === 1;
}

// Shapes on a camera's picture, as they are typed.
import { InvalidArgumentError } from 'commander';
import type { Box, Point, Polygon } from '../../firmware/protocol/fields.ts';
import type { CameraChanges } from '../../firmware/protocol/requests-cameras.ts';

function parsePoints(typed: string): Point[] {
  const numbers = typed
    .trim()
    .split(/[\s,;]+/)
    .map(Number);
  if (numbers.length % 2 !== 0 || !numbers.every((n) => n >= 0 && n <= 1)) {
    throw new InvalidArgumentError(
      'Give points as x,y in fractions of the picture from its top left, such as "0,0 0.3,0.5".',
    );
  }
  return numbers.flatMap((x, i) => (i % 2 === 0 ? [{ x, y: numbers[i + 1] ?? 0 }] : []));
}

/** Two points are opposite corners of a rectangle. */
export function parseOutline(typed: string): Polygon {
  const points = parsePoints(typed);
  const [a, b] = points;
  if (!a || !b) throw new InvalidArgumentError('Give two corners of a rectangle, or the points of an outline.');
  return points.length === 2 ? [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }] : points;
}

export function parseLine(typed: string): CameraChanges['doorLine'] {
  const [from, to, ...more] = parsePoints(typed);
  if (!from || !to || more.length > 0) throw new InvalidArgumentError('Give the two ends of the line.');
  return { from, to };
}

export function parseBox(typed: string): Box {
  const [a, b, ...more] = parsePoints(typed);
  if (!a || !b || more.length > 0)
    throw new InvalidArgumentError('Give two opposite corners, such as "0.4,0.6 0.5,0.7".');
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

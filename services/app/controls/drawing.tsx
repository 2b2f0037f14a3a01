// Shapes on a camera's picture. Each is moved by finger, mouse or arrow keys. Places are fractions of the picture.
import type { ComponentChildren, JSX } from 'preact';
import type { Point } from '../../../firmware/protocol/fields.ts';
import { Jpeg, percent } from './picture.tsx';

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const placed = ({ x, y }: Point): { left: string; top: string } => ({ left: percent(x), top: percent(y) });

export function middleOf(points: Point[]): Point {
  const mean = (axis: 'x' | 'y'): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** Moves the points together, as far as all of them stay in the picture. */
export function shifted(points: Point[], by: Point): Point[] {
  const step = (axis: 'x' | 'y'): number => {
    const values = points.map((point) => point[axis]);
    return Math.min(1 - Math.max(...values), Math.max(-Math.min(...values), by[axis]));
  };
  const round = (value: number): number => Math.round(value * 10_000) / 10_000;
  return points.map(({ x, y }) => ({ x: round(x + step('x')), y: round(y + step('y')) }));
}

/** Begins a drag, and reports how far it has come from its start until the pointer is lifted. */
export function drag(down: PointerEvent, onMove: (by: Point) => void): void {
  const area = (down.currentTarget as Element).closest('.drawing')?.getBoundingClientRect();
  if (!area) return;
  const ended = new AbortController();
  const move = ({ clientX, clientY }: PointerEvent): void =>
    onMove({ x: (clientX - down.clientX) / area.width, y: (clientY - down.clientY) / area.height });
  addEventListener('pointermove', move, { signal: ended.signal });
  for (const end of ['pointerup', 'pointercancel'])
    addEventListener(end, () => ended.abort(), { signal: ended.signal });
}

export function Handle({ label, at, onMove }: { label: string; at: Point; onMove(to: Point): void }): JSX.Element {
  const move = (by: Point): void => onMove(shifted([at], by)[0] ?? at);
  function nudge(event: KeyboardEvent): void {
    const [way, step] = [ARROWS[event.key], event.shiftKey ? 0.1 : 0.01];
    if (!way) return;
    event.preventDefault();
    move({ x: way.x * step, y: way.y * step });
  }
  const where = `${Math.round(at.x * 100)}% across, ${Math.round(at.y * 100)}% down`;
  return (
    <button
      type="button"
      class="handle"
      style={placed(at)}
      aria-label={`${label}, ${where}. Arrow keys move it.`}
      onPointerDown={(event) => drag(event, move)}
      onKeyDown={nudge}
    />
  );
}

export function Outline({
  points,
  ...rest
}: {
  points: Point[];
  class: string;
  onPointerDown?(event: PointerEvent): void;
}): JSX.Element {
  return <polygon points={points.map(({ x, y }) => `${x},${y}`).join(' ')} {...rest} />;
}

interface DrawingProps {
  jpeg: Uint8Array;
  shapes: ComponentChildren;
  /** Handles and labels. */
  children?: ComponentChildren;
}

export function Drawing({ jpeg, shapes, children }: DrawingProps): JSX.Element {
  return (
    <div class="drawing">
      <Jpeg jpeg={jpeg} alt="What the camera shows" />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {shapes}
      </svg>
      {children}
    </div>
  );
}

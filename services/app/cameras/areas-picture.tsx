import { Fragment, type JSX } from 'preact';
import type { Point } from '../../../firmware/protocol/fields.ts';
import { Drawing, drag, Handle, middleOf, Outline, placed, shifted } from '../controls/drawing.tsx';

const MOST_CORNERS = 64;

export interface Shape {
  id: number;
  kind: 'mask' | 'zone' | 'door';
  name: string;
  /** A door line has two. Looking from the first to the second, indoors is on the right. */
  points: Point[];
}

interface Props {
  jpeg: Uint8Array;
  shapes: Shape[];
  chosen?: Shape;
  /** Also makes it the chosen one. */
  onChange(shape: Shape): void;
}

function DoorSides({ points: [from, to] }: Shape): JSX.Element | null {
  if (!from || !to) return null;
  const middle = middleOf([from, to]);
  const scale = 0.12 / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const within = (value: number): number => Math.min(0.93, Math.max(0.07, value));
  const side = (sign: number): Point => ({
    x: within(middle.x - sign * (to.y - from.y) * scale),
    y: within(middle.y + sign * (to.x - from.x) * scale),
  });
  return (
    <>
      <span class="tag" style={placed(side(1))}>
        Inside
      </span>
      <span class="tag" style={placed(side(-1))}>
        Outside
      </span>
    </>
  );
}

function Corners({ shape, onChange }: { shape: Shape; onChange(shape: Shape): void }): JSX.Element {
  const { points, kind, name } = shape;
  const set = (changed: Point[]): void => onChange({ ...shape, points: changed });
  return (
    <>
      {points.map((point, index) => {
        const between = middleOf([point, points[(index + 1) % points.length] ?? point]);
        return (
          <Fragment key={index}>
            <Handle label={`${name}, point ${index + 1}`} at={point} onMove={(to) => set(points.with(index, to))} />
            {kind !== 'door' && points.length < MOST_CORNERS && (
              <button
                type="button"
                class="handle between"
                style={placed(between)}
                aria-label={`Add a point after point ${index + 1}`}
                onClick={() => set(points.toSpliced(index + 1, 0, between))}
              />
            )}
          </Fragment>
        );
      })}
    </>
  );
}

export function AreasPicture({ jpeg, shapes, chosen, onChange }: Props): JSX.Element {
  function grab(event: PointerEvent, shape: Shape): void {
    onChange(shape);
    drag(event, (by) => onChange({ ...shape, points: shifted(shape.points, by) }));
  }
  const outlines = shapes.map((shape) => (
    <Outline
      key={shape.id}
      points={shape.points}
      class={shape === chosen ? `${shape.kind} chosen` : shape.kind}
      onPointerDown={(event) => grab(event, shape)}
    />
  ));
  return (
    <Drawing jpeg={jpeg} shapes={outlines}>
      {shapes.map((shape) =>
        shape.kind === 'door' ? (
          <DoorSides key={shape.id} {...shape} />
        ) : (
          <span key={shape.id} class="tag" style={placed(middleOf(shape.points))}>
            {shape.name}
          </span>
        ),
      )}
      {chosen && <Corners shape={chosen} onChange={onChange} />}
    </Drawing>
  );
}

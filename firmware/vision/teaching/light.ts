import type { Frame } from '../../media/frame.ts';

/** Under infrared a camera gives no colour, and nothing looks as it did by day. */
export const LIGHTS = ['colour', 'infrared'] as const;
export type Light = (typeof LIGHTS)[number];

export function lightOf({ u, v, width, height }: Frame): Light {
  const grid = Array.from(
    { length: 400 },
    (_, at) =>
      [Math.floor((((at % 20) + 0.5) * width) / 40), Math.floor(((Math.floor(at / 20) + 0.5) * height) / 40)] as const,
  );
  const coloured = grid.filter(
    ([x, y]) => Math.abs((u.data[y * u.stride + x] ?? 0) - 128) + Math.abs((v.data[y * v.stride + x] ?? 0) - 128) > 4,
  );
  return coloured.length > 0.02 * grid.length ? 'colour' : 'infrared';
}

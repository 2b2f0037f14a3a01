import type { Frame } from '../../media/frame.ts';
import type { Box, Point } from '../../protocol/fields.ts';
import type { Crop } from './engine.ts';

/** A parallelogram in a frame: the crop's top left corner, and its top and left edges as vectors. */
export interface Window {
  corner: Point;
  across: Point;
  down: Point;
}

export function windowOf({ x, y, width, height }: Box): Window {
  return { corner: { x, y }, across: { x: width, y: 0 }, down: { x: 0, y: height } };
}

/** The square (in pixels) around a region, turned clockwise about its middle. */
export function squareWindow({ width, height }: Frame, region: Box, radians: number): Window {
  const side = Math.max(region.width * width, region.height * height);
  const [cos, sin] = [side * Math.cos(radians), side * Math.sin(radians)];
  const across = { x: cos / width, y: sin / height };
  const down = { x: -sin / width, y: cos / height };
  const x = region.x + (region.width - across.x - down.x) / 2;
  const y = region.y + (region.height - across.y - down.y) / 2;
  return { corner: { x, y }, across, down };
}

/** Where a place in the crop lies in the frame. */
export function placeInFrame({ corner, across, down }: Window, { x, y }: Point): Point {
  return { x: corner.x + x * across.x + y * down.x, y: corner.y + x * across.y + y * down.y };
}

/** Places are fixed-point numbers with this many bits after the point, which keeps the inner loop in integers. */
const POINT = 14;

/**
 * Scales, turns and converts in one pass, reading only the pixels that it needs: bilinear for brightness, nearest for
 * colour, BT.601. What lies outside the frame is black.
 */
export function cropFrame(frame: Frame, window: Window, side: number): Crop {
  const { width, height } = frame;
  const [luma, lumaStride] = [frame.y.data, frame.y.stride];
  const [blue, blueStride, red, redStride] = [frame.u.data, frame.u.stride, frame.v.data, frame.v.stride];
  const [black, gain] = frame.fullRange ? [0, 256] : [16, 298];
  const area = side * side;
  const rgb = new Uint8ClampedArray(3 * area);
  const fixed = (pixels: number): number => Math.round(pixels * 2 ** POINT) | 0;
  const [stepX, stepY] = [fixed((window.across.x * width) / side), fixed((window.across.y * height) / side)];
  const [half, lastX, lastY] = [fixed(0.5), fixed(width - 1) - 1, fixed(height - 1) - 1];

  for (let row = 0; row < side; row++) {
    const start = placeInFrame(window, { x: 0.5 / side, y: (row + 0.5) / side });
    let x = fixed(start.x * width - 0.5);
    let y = fixed(start.y * height - 0.5);
    for (let at = row * side, end = at + side; at < end; at++, x += stepX, y += stepY) {
      if (x < -half || y < -half || x > lastX + half || y > lastY + half) continue;
      const insideX = Math.min(Math.max(x, 0), lastX);
      const insideY = Math.min(Math.max(y, 0), lastY);
      const left = insideX >> POINT;
      const top = insideY >> POINT;
      const rightShare = (insideX >> (POINT - 8)) & 255;
      const lowerShare = (insideY >> (POINT - 8)) & 255;
      const above = top * lumaStride + left;
      const below = above + lumaStride;
      const upper = (luma[above] as number) * (256 - rightShare) + (luma[above + 1] as number) * rightShare;
      const lower = (luma[below] as number) * (256 - rightShare) + (luma[below + 1] as number) * rightShare;
      const brightness = gain * (((upper * (256 - lowerShare) + lower * lowerShare + 32768) >> 16) - black) + 128;
      const chromaX = (insideX + half) >> (POINT + 1);
      const chromaY = (insideY + half) >> (POINT + 1);
      const u = (blue[chromaY * blueStride + chromaX] as number) - 128;
      const v = (red[chromaY * redStride + chromaX] as number) - 128;
      rgb[at] = (brightness + 409 * v) >> 8;
      rgb[at + area] = (brightness - 100 * u - 208 * v) >> 8;
      rgb[at + 2 * area] = (brightness + 516 * u) >> 8;
    }
  }
  return { side, rgb: new Uint8Array(rgb.buffer) };
}

// Frames for tests and benchmarks, composed from pictures.
import sharp from 'sharp';

/** Any picture that sharp reads, or a sharp pipeline, as a camera's frame. */
export async function frameOf(picture, atMs = 0) {
  const source = picture.toBuffer ? picture : sharp(picture);
  const { data, info } = await source.removeAlpha().toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  const [width, height] = [info.width & ~1, info.height & ~1];
  const [y, u, v] = [1, 4, 4].map((shrink) => new Uint8Array((width * height) / shrink));
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const at = info.channels * (row * info.width + column);
      const [r, g, b] = [data[at], data[at + 1], data[at + 2]];
      y[row * width + column] = 16.5 + 0.257 * r + 0.504 * g + 0.098 * b;
      u[(row >> 1) * (width / 2) + (column >> 1)] = 128.5 - 0.148 * r - 0.291 * g + 0.439 * b;
      v[(row >> 1) * (width / 2) + (column >> 1)] = 128.5 + 0.439 * r - 0.368 * g - 0.071 * b;
    }
  }
  const chroma = (plane) => ({ data: plane, stride: width / 2 });
  return { atMs, width, height, y: { data: y, stride: width }, u: chroma(u), v: chroma(v) };
}

// Frames for tests and benchmarks, composed from pictures.
import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { ensureDemoFootage } from '../../build/demo-footage.ts';
import { ffmpegFile } from './video-files.ts';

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

/** An empty lawn from the demo footage, 640 by 480. */
export async function backdrop() {
  const first = ['-i', await ensureDemoFootage(), '-frames:v', '1', '-vf', 'crop=320:240:0:330,scale=640:480'];
  return await readFile(await ffmpegFile(first, 'png'));
}

/** Drawn things, each on a square of 100. */
export const DRAWINGS = {
  parcel: `<rect y="12" width="100" height="76" fill="#b98a52"/><rect x="42" y="12" width="16" height="76" fill="#e8d9b0"/>
    <rect x="8" y="56" width="26" height="22" fill="#fff"/><path d="M11 62h20M11 68h16M11 73h20" stroke="#222" stroke-width="2"/>`,
  keys: `<circle cx="30" cy="30" r="24" fill="#c8202a"/><circle cx="30" cy="30" r="9" fill="#222"/>
    <path d="M44 44 96 92M70 68l-10 12M84 80l-9 12M46 28l50 8M80 34v14" stroke="#d8d8e0" stroke-width="9"/>`,
  mug: `<rect x="8" y="8" width="62" height="84" rx="10" fill="#2050c8"/><ellipse cx="39" cy="16" rx="28" ry="8" fill="#102040"/>
    <path d="M70 28c34 0 34 44 0 44" fill="none" stroke="#2050c8" stroke-width="11"/>`,
  doorShut: `<rect width="100" height="100" fill="#ddd"/><path d="M0 20h100M0 40h100M0 60h100M0 80h100" stroke="#999"/>`,
  doorOpen: `<rect width="100" height="100" fill="#222"/><rect width="100" height="14" fill="#ddd"/>
    <rect x="20" y="52" width="56" height="40" rx="9" fill="#741818"/>`,
  glare: `<rect width="100" height="100" fill="#111"/><circle cx="18" cy="75" r="34" fill="#ffc"/><circle cx="85" cy="25" r="22" fill="#fe6"/>`,
};

/** Lays drawings on a picture of 640 by 480, each as `[name, left, top, side]` in pixels. Gives a PNG. */
export function draw(picture, ...drawings) {
  const shapes = drawings.map(
    ([name, x, y, side]) => `<g transform="translate(${x} ${y}) scale(${side / 100})">${DRAWINGS[name]}</g>`,
  );
  const input = Buffer.from(`<svg width="640" height="480">${shapes.join('')}</svg>`);
  return sharp(picture).composite([{ input }]).png({ compressionLevel: 1 }).toBuffer();
}

/** The box of one such drawing. */
export const boxOf = ([, x, y, side]) => ({ x: x / 640, y: y / 480, width: side / 640, height: side / 480 });

/** Shows a rule one look after another, and gathers what it does. `seconds` are from the start. */
export function lookingWith(rule) {
  const observations = [];
  const names = [];
  let atMs = 0;
  return {
    observations,
    names,
    async show(frame, seconds, { tracks = () => [], moving = [] } = {}) {
      for (const untilMs = atMs + 1000 * seconds; atMs < untilMs; atMs += 500) {
        const emit = (observation) => observations.push(observation);
        const name = (track, given) => names.push(Object.assign(track, { name: given }).name);
        await rule.see({ frame: { ...frame, atMs }, tracks: tracks(atMs), moving, stayAwake() {}, emit, name });
      }
    },
    /** Each moment as it was last reported. */
    moments: () => [
      ...new Map(
        observations.filter(({ type }) => type === 'moment').map(({ moment }) => [moment.id, moment]),
      ).values(),
    ],
  };
}

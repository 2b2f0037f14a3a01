// Videos for tests and benchmarks, made by ffmpeg and kept in the cache.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ensureDemoFootage } from '../../build/demo-footage.ts';
import { cacheFolder } from '../../firmware/system/folders.ts';

/** The path of what ffmpeg makes of these arguments. */
export async function ffmpegFile(args: string[], extension = 'mp4') {
  const folder = join(cacheFolder(), 'test-videos');
  const path = join(folder, `${hash('sha256', JSON.stringify(args)).slice(0, 16)}.${extension}`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  const draft = `${path}.${crypto.randomUUID()}.${extension}`;
  await execa('ffmpeg', ['-v', 'error', ...args, draft]);
  renameSync(draft, path);
  return path;
}

export const ENCODERS = {
  h264: '-c:v libx264 -preset veryfast -bf 0 -sc_threshold 0',
  bFrames: '-c:v libx264 -preset veryfast -bf 3 -b_strategy 0 -sc_threshold 0',
  openGop: '-c:v libx264 -preset veryfast -bf 3 -b_strategy 0 -sc_threshold 0 -x264-params open-gop=1',
  h265: '-c:v libx265 -preset ultrafast -x265-params log-level=error:scenecut=0',
  mjpeg: '-c:v mjpeg -huffman default -q:v 5 -pix_fmt yuvj420p',
};

/** People who walk about (PETS 2009), at 10 frames a second. `times` repeats it without encoding it again. */
export async function makeVideo({ encoder = 'h264', seconds = 6, width = 512, gop = 10, times = 1 } = {}) {
  const extension = encoder === 'mjpeg' ? 'mkv' : 'mp4';
  const options = `-t ${seconds} -vf scale=${width}:-2 -g ${gop} ${ENCODERS[encoder]}`.split(' ');
  const once = await ffmpegFile(['-i', await ensureDemoFootage(), ...options], extension);
  return times === 1 ? once : await repeated(once, times);
}

export function repeated(file: string, times: number) {
  return ffmpegFile(['-stream_loop', String(times - 1), '-i', file, '-c', 'copy'], file.slice(-3));
}

/** Seconds of PETS 2009 in which one corner of its picture is empty, and in which one man comes, turns and goes. */
const CORNER = { crop: 'crop=352:198:0:130', empty: 'trim=12:15', visit: 'trim=5.8:11.8' };

/** Filters that end in six seconds of that corner, as `[quiet]`, and of his visit, as `[visit]`. */
export const CORNER_FILTERS = {
  quiet: `[0]${CORNER.empty},${CORNER.crop},setpts=PTS-STARTPTS,split[a][b];[b]reverse[c];[a][c]concat[quiet]`,
  visit: `[0]${CORNER.visit},${CORNER.crop},setpts=PTS-STARTPTS[visit]`,
};

/** A sensor's noise. At 1080p it gives keyframes of 135 kB and 8 kB between them, as measured on a real door camera. */
export const GRAIN = 'noise=c0s=4:c0f=t';

// What the benchmark's cameras send: 1080p at 15 frames a second, H.264, with a keyframe every two seconds.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ensureDemoFootage } from '../../../build/demo-footage.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { CORNER_FILTERS, ffmpegFile, GRAIN } from '../../support/video-files.ts';

export const SLOT_S = 6;
export const BUSY_SLOTS = 16;
const ENCODER = '-c:v libx264 -preset veryfast -crf 23 -maxrate 4M -bufsize 8M -bf 0 -g 30 -sc_threshold 0'.split(' ');

const FILTERS = {
  quiet: `${CORNER_FILTERS.quiet};[quiet]`,
  visit: `${CORNER_FILTERS.visit};[visit]`,
  // It is run backwards from its end, since a cut would move everyone at once.
  busy: `[0]crop=768:432:0:72,split[a][b];[b]trim=start=60,reverse[c];[a][c]concat,setpts=N/10/TB,trim=0:${BUSY_SLOTS * SLOT_S},`,
};
export type Scene = keyof typeof FILTERS;

async function encoded(scene: Scene) {
  const filters = `${FILTERS[scene]}fps=15,scale=1920:1080,setsar=1,${GRAIN}`;
  return await ffmpegFile(['-i', await ensureDemoFootage(), '-filter_complex', filters, ...ENCODER]);
}

const joined = new Map<string, string>();

/** One file that shows these scenes in turn. All but `busy` last one slot. */
export async function footage(scenes: Scene[]) {
  const known = joined.get(String(scenes));
  if (known) return known;
  const folder = scratchFolder();
  const [list, file] = [join(folder, 'scenes.txt'), join(folder, 'camera.mp4')];
  const lines = [];
  for (const scene of scenes) lines.push(`file '${await encoded(scene)}'\n`);
  writeFileSync(list, lines.join(''));
  await execa('ffmpeg', ['-v', 'error', '-f', 'concat', '-safe', '0', '-i', list, '-c', 'copy', file]);
  joined.set(String(scenes), file);
  return file;
}

// Composed footage of a fall: a walker from the demo video, cut out and toppled on an empty lawn.
import { join } from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { ensureDemoFootage } from '../../build/demo-footage.ts';
import { backdrop } from './composed-frames.ts';
import { scratchFolder } from './scratch.ts';
import { ffmpegFile, GRAIN } from './video-files.ts';

const FPS = 10;
export const lawn = await backdrop();

/** Whatever differs from the same spot when it is empty, on a square whose middle is at their feet. */
async function cutOut() {
  const demo = await ensureDemoFootage();
  const spot = async (seconds) =>
    await sharp(
      await ffmpegFile(
        ['-ss', seconds, '-i', demo, '-frames:v', '1', '-vf', 'crop=60:90:632:236,scale=150:225'],
        'png',
      ),
    )
      .ensureAlpha()
      .raw()
      .toBuffer();
  const [walker, empty] = [await spot('0'), await spot('6')];
  for (let at = 0; at < walker.length; at += 4)
    walker[at + 3] = Math.abs(walker[at + 1] - empty[at + 1]) > 25 ? 255 : 0;
  const margins = { left: 150, right: 150, bottom: 225, background: '#0000' };
  return await sharp(walker, { raw: { width: 150, height: 225, channels: 4 } })
    .extend(margins)
    .png()
    .toBuffer();
}

/** `pictureAt` gives a PNG for a time in seconds. */
export async function film(seconds, pictureAt) {
  const path = join(scratchFolder(), 'film.mp4');
  const input = [];
  for (let frame = 0; frame < seconds * FPS; frame++) input.push(await pictureAt(frame / FPS));
  const options = `-v error -f image2pipe -r ${FPS} -i - -vf ${GRAIN} -preset ultrafast -g ${FPS} -pix_fmt yuv420p`;
  await execa('ffmpeg', [...options.split(' '), path], { input: Buffer.concat(input) });
  return path;
}

/** They walk for two seconds. `downAt` gives how far they have gone over at a time after that, from 0 to 1. */
export async function toppling(seconds, downAt) {
  const person = await cutOut();
  const pictures = new Map();
  async function standingAt(left, degrees) {
    const turned = await sharp(person).rotate(degrees, { background: '#0000' }).toBuffer({ resolveWithObject: true });
    const margin = Math.floor((turned.info.width - 450) / 2);
    const input = await sharp(turned.data).extract({ left: margin, top: margin, width: 450, height: 300 }).toBuffer();
    return await sharp(lawn)
      .composite([{ input, left, top: 150 }])
      .png({ compressionLevel: 1 })
      .toBuffer();
  }
  return await film(seconds, async (at) => {
    const down = Math.min(1, Math.max(0, downAt(at - 2)));
    const pose = [Math.round(60 * Math.min(at, 2)), 3 * Math.round(30 * down ** 2)];
    if (!pictures.has(`${pose}`)) pictures.set(`${pose}`, await standingAt(...pose));
    return pictures.get(`${pose}`);
  });
}

// Through the command line and the real models. The footage is composed: a walker from the demo video, cut out and toppled.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { ensureDemoFootage } from '../build/demo-footage.ts';
import { backdrop, draw } from './support/composed-frames.ts';
import { scratchFolder } from './support/scratch.ts';
import { ffmpegFile } from './support/video-files.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

const FPS = 10;
const lawn = await backdrop();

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
async function film(seconds, pictureAt) {
  const path = join(scratchFolder(), 'film.mp4');
  const input = [];
  for (let frame = 0; frame < seconds * FPS; frame++) input.push(await pictureAt(frame / FPS));
  const options = `-v error -f image2pipe -r ${FPS} -i - -preset ultrafast -g ${FPS} -pix_fmt yuv420p`;
  await execa('ffmpeg', [...options.split(' '), path], { input: Buffer.concat(input) });
  return path;
}

test('replay alerts on a topple, and not on the same person lowered slowly', async () => {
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
  const toppling = (takes) =>
    film(2.5 + takes, async (seconds) => {
      const pose = [
        Math.round(60 * Math.min(seconds, 2)),
        3 * Math.round(30 * Math.min(1, Math.max(0, seconds - 2) / takes) ** 2),
      ];
      if (!pictures.has(`${pose}`)) pictures.set(`${pose}`, await standingAt(...pose));
      return pictures.get(`${pose}`);
    });
  const files = [await toppling(1), await toppling(8)];
  const records = await watchfulJson([
    'replay',
    ...files,
    '--camera',
    'Lawn',
    '--hold',
    '12',
    '--data',
    scratchFolder(),
  ]);
  const alerts = records.filter(({ type }) => type === 'alert');
  expect(alerts).toMatchObject([{ kind: 'fall', file: files[0] }]);
  expect(alerts[0].at_s).toBeLessThan(3 + 10);
  expect(
    Math.max(...records.filter(({ label, file }) => label === 'person' && file === files[0]).map(({ to_s }) => to_s)),
  ).toBeGreaterThan(14);
});

test('what is taught on the command line is found by replay and exported, until it is forgotten', async () => {
  const data = ['--data', scratchFolder()];
  const arrives = await draw(lawn, ['parcel', 380, 260, 84]);
  const video = await film(7, (seconds) => (seconds < 2 ? lawn : arrives));
  const replay = async () => await watchfulJson(['replay', video, '--camera', 'Porch', ...data]);
  expect((await replay()).filter(({ type }) => type === 'moment')).toEqual([]);

  const picture = join(scratchFolder(), 'parcel.jpg');
  writeFileSync(
    picture,
    await sharp(await draw(lawn, ['parcel', 64, 96, 96]))
      .jpeg()
      .toBuffer(),
  );
  const teach = ['teach', 'thing', 'Parcel', picture, '--camera', 'porch', ...data];
  expect((await watchful(teach)).stderr).toMatch(/^Draw a box around the thing/);
  expect(await watchfulJson([...teach, '--box', '0.25,0.375 0.1,0.225'])).toMatchObject([
    { name: 'Parcel', examples: 1 },
  ]);
  expect((await replay()).filter(({ type }) => type === 'moment')).toMatchObject([{ label: 'thing', name: 'Parcel' }]);

  const exported = async () =>
    (await watchfulJson(['export', ...data]))
      .filter(({ name }) => name === 'Parcel')
      .map(({ type }) => type)
      .sort();
  expect(await exported()).toEqual(['moment', 'taught']);
  await watchfulJson(['teach', 'forget', 'parcel', '--yes', ...data]);
  expect(await exported()).toEqual([]);
});

// A station that is taught and then shown pictures, through the hub's own handlers and a camera's own rule.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Teaching } from '../../firmware/protocol/requests-teaching.ts';
import { WHOLE_PICTURE } from '../../firmware/vision/geometry.ts';
import { startInference } from '../../firmware/vision/models/start-inference.ts';
import { TeachingRule } from '../../firmware/vision/teaching/rule.ts';
import { startTeaching } from '../../firmware/vision/teaching/start.ts';
import { study } from '../../firmware/vision/teaching/study.ts';
import { frameOf, lookingWith } from '../support/composed-frames.ts';
import { stationParts } from '../support/station-parts.ts';

export const footage = process.argv[2];
export const manifest = JSON.parse(readFileSync(join(footage, 'manifest.json'), 'utf8'));
export const inference = startInference();
export const counts = new Map();

export function tally(what, happened) {
  const [times, of] = counts.get(what) ?? [0, 0];
  counts.set(what, [times + (happened ? 1 : 0), of + 1]);
}

/** The first frame that passes an ffmpeg filter, as a PNG. */
export async function footageFrame(file, filter = 'null') {
  const options = ['-v', 'error', '-i', join(footage, file), '-vf', filter, '-frames:v', '1', '-f', 'apng', '-'];
  return (await execa('ffmpeg', options, { encoding: 'buffer' })).stdout;
}

export function newPupil() {
  const parts = stationParts();
  let lessons = [];
  const { handlers } = startTeaching({
    ...parts,
    study: async ({ picture, ...wanted }) => await study(inference, await frameOf(picture), wanted),
    announce: (taught) => (lessons = taught),
  });
  const camera = () => lookingWith(new TeachingRule(parts.hall, inference, () => lessons));

  /** The named moments that follow from showing these pictures in turn. */
  async function sees(...pictures) {
    const watching = camera();
    for (const [at, picture] of pictures.entries()) {
      const frame = await frameOf(picture);
      if (at > 0) await watching.show(frame, 0.5, { moving: [WHOLE_PICTURE] });
      await watching.show(frame, 4);
    }
    return watching.moments().filter(({ name }) => name);
  }

  return {
    sees,
    knows: (name) => lessons.some((lesson) => lesson.name === name),
    async teach(kind, name, picture, box, shows = true) {
      const teaching = Teaching.parse({ camera: 'Hall', kind, name, picture, box, shows });
      const refusal = await handlers.teach(teaching, parts.caller()).then(
        () => undefined,
        (error) => (error.code === 'invalid' ? error : Promise.reject(error)),
      );
      tally(`${kind}: pictures refused`, refusal);
    },
    async judgeScene(group, picture, shown) {
      const label = (await sees(picture))[0]?.label;
      tally(`${group}, ${shown ? 'shown: found' : 'not shown: false'}`, label === 'scene');
      tally(`${group}, ${shown ? 'shown' : 'not shown'}: unsure`, label === 'unsure');
    },
    /** A name, or undefined, for each animal that the detector finds. */
    async namesPets(frame) {
      const found = await inference.detect(frame, WHOLE_PICTURE);
      const tracks = found.filter(({ label }) => label === 'dog' || label === 'cat');
      const sighted = (atMs) => tracks.map((track) => Object.assign(track, { sightings: [{ atMs, box: track.box }] }));
      await camera().show(frame, 1, { tracks: sighted });
      return tracks.map(({ name }) => name);
    },
  };
}

// The hub's handlers and a camera's rule together, with the real models, on drawings laid over real footage.
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { ensureDemoFootage } from '../../../build/demo-footage.ts';
import { backdrop, boxOf, draw, frameOf, lookingWith } from '../../../test/support/composed-frames.ts';
import { stationParts } from '../../../test/support/station-parts.ts';
import { ffmpegFile } from '../../../test/support/video-files.ts';
import { Teaching } from '../../protocol/requests-teaching.ts';
import { WHOLE_PICTURE } from '../geometry.ts';
import { startInference } from '../models/start-inference.ts';
import { TeachingRule } from './rule.ts';
import { startTeaching } from './start.ts';
import { study } from './study.ts';

const inference = startInference();
afterAll(() => inference.close());
const lawn = await backdrop();
const scene = async (...drawings) => await frameOf(await draw(lawn, ...drawings));
const ALWAYS = { fromMs: 0, toMs: 8e15 };

function station(models = inference) {
  const parts = stationParts();
  let lessons = [];
  const { handlers } = startTeaching({
    ...parts,
    study: async ({ picture, ...wanted }) => await study(models, await frameOf(picture), wanted),
    announce: (taught) => (lessons = taught),
  });
  const teach = (input) => handlers.teach(Teaching.parse({ camera: 'Hall', ...input }), parts.caller());
  return {
    ...parts,
    handlers,
    teach,
    show: async (kind, name, drawing, more = {}) =>
      await teach({ kind, name, picture: await draw(lawn, drawing), box: boxOf(drawing), ...more }),
    camera: (id = parts.hall) => lookingWith(new TeachingRule(id, inference, () => lessons)),
  };
}

const brief = (moments) => moments.map(({ label, name, state }) => [label, name, state]);
const person = {
  id: 'p',
  label: 'person',
  confirmed: true,
  box: { x: 0.55, y: 0.2, width: 0.2, height: 0.7 },
  sightings: [],
};
const visit = { tracks: () => [person], moving: [{ ...person.box, x: 0.4, width: 0.4 }] };

describe('a thing', () => {
  async function withKeys() {
    const home = station();
    await home.show('thing', 'Keys', ['keys', 60, 80, 64]);
    return { ...home, summary: await home.show('thing', ' keys ', ['keys', 500, 380, 56]) };
  }

  test('is one moment from being put down somewhere new until it is taken away', async () => {
    const home = await withKeys();
    expect(home.summary).toMatchObject({ name: 'Keys', examples: 2, separation: 'good', worksIn: ['colour'] });
    expect(home.view().taught()).toMatchObject([{ name: 'Keys', label: 'thing', cameras: [home.hall] }]);
    const [empty, withThem] = [await scene(), await scene(['keys', 300, 250, 60])];
    const camera = home.camera();
    await camera.show(empty, 4);
    await camera.show(withThem, 3, visit);
    await camera.show(withThem, 60);
    expect(brief(camera.moments())).toEqual([['thing', 'Keys', 'open']]);
    expect(camera.moments()[0].box.x).toBeCloseTo(300 / 640, 1);
    await camera.show(empty, 3, visit);
    await camera.show(empty, 10);
    expect(brief(camera.moments())).toEqual([['thing', 'Keys', 'ended']]);
  });

  test('is found where it already lies when watching begins, and only on the camera that was taught', async () => {
    const home = await withKeys();
    const [hall, porch] = [home.camera(), home.camera(home.porch)];
    for (const camera of [hall, porch])
      await camera.show(await scene(['keys', 213, 131, 60], ['mug', 400, 300, 60]), 3);
    expect(brief(hall.moments())).toEqual([['thing', 'Keys', 'open']]);
    expect(porch.moments()).toEqual([]);
  });

  test('that someone stands in front of when watching begins is found once they have gone', async () => {
    const camera = (await withKeys()).camera();
    await camera.show(await scene(), 5, { tracks: () => [person] });
    await camera.show(await scene(['keys', 380, 250, 60]), 3, visit);
    await camera.show(await scene(['keys', 380, 250, 60]), 10);
    expect(brief(camera.moments())).toEqual([['thing', 'Keys', 'open']]);
  });

  test('is found among many that are put down at once', async () => {
    const camera = (await withKeys()).camera();
    const shopping = [20, 140, 260, 380, 500].map((x) => ['mug', x, 20, 80]);
    await camera.show(await scene(), 4);
    await camera.show(await scene(...shopping, ['keys', 300, 350, 60]), 3, { moving: [WHOLE_PICTURE] });
    await camera.show(await scene(...shopping, ['keys', 300, 350, 60]), 40);
    expect(brief(camera.moments())).toContainEqual(['thing', 'Keys', 'open']);
  });

  test('is searched for at its own size, whatever the size of a picture that does not show it', async () => {
    const home = await withKeys();
    await home.show('thing', 'Keys', ['parcel', 100, 100, 260], { shows: false });
    const camera = home.camera();
    await camera.show(await scene(['keys', 213, 131, 60]), 3);
    expect(brief(camera.moments())).toEqual([['thing', 'Keys', 'open']]);
  });

  test('is still untested after the same view of it twice', async () => {
    const home = station();
    await home.show('thing', 'Keys', ['keys', 60, 80, 64]);
    expect(await home.show('thing', 'Keys', ['keys', 60, 80, 64])).toMatchObject({ separation: 'untested' });
  });

  test('that was never taught is an unnamed moment, but only if a person was there and it was not taken away', async () => {
    const camera = (await withKeys()).camera();
    await camera.show(await scene(), 4);
    await camera.show(await scene(['mug', 300, 250, 60]), 3, visit);
    await camera.show(await scene(['mug', 300, 250, 60]), 8);
    await camera.show(await scene(), 3, visit);
    await camera.show(await scene(), 60);
    await camera.show(await scene(['mug', 300, 250, 60]), 70);
    expect(brief(camera.moments())).toEqual([['thing', undefined, 'ended']]);
  });

  test('is unsure under infrared until it has been taught there', async () => {
    const camera = (await withKeys()).camera();
    await camera.show(await frameOf(sharp(await sharp(lawn).greyscale().toBuffer())), 12);
    expect(brief(camera.moments())).toEqual([['unsure', 'Keys', 'open']]);
    await camera.show(await scene(), 2);
    expect(brief(camera.moments())).toEqual([['unsure', 'Keys', 'ended']]);
  });

  test('that is forgotten leaves no lesson, record or moment, even from a late report', async () => {
    const home = await withKeys();
    const moment = { id: 'k', camera: home.hall, label: 'thing', name: 'Keys', fromMs: 1, toMs: 2, state: 'open' };
    home.recorder.observe({ type: 'moment', moment });
    expect(home.handlers.forgetLesson({ name: 'KEYS', lastPicture: true }).left.examples).toBe(1);
    expect(home.view().moment('k')).toBeDefined();
    home.handlers.forgetLesson({ name: 'KEYS' });
    home.recorder.observe({ type: 'moment', moment: { ...moment, state: 'lost' } });
    expect([
      home.handlers.listLessons().lessons,
      home.view().taught(),
      home.view().latestMoments([home.hall], ALWAYS, 9),
    ]).toEqual([[], [], []]);
  });
});

describe('a scene', () => {
  const door = (name) => [name, 200, 100, 220];

  test('works once it has both states, and a sight like neither is unsure rather than absent', async () => {
    const home = station();
    expect(await home.show('scene', 'garage open', door('doorOpen'))).toMatchObject({
      worksIn: [],
      advice: expect.stringMatching(/does not show it/),
    });
    expect(home.view().taught()).toEqual([]);
    await home.show('scene', 'garage open', door('doorShut'), { shows: false, box: undefined });
    const camera = home.camera();
    const dimmer = async (name) => await frameOf(sharp(await draw(lawn, door(name))).linear(0.8));
    await camera.show(await dimmer('doorShut'), 10);
    await camera.show(await dimmer('glare'), 4);
    await camera.show(await dimmer('doorOpen'), 20);
    await camera.show(await dimmer('glare'), 30);
    await camera.show(await dimmer('doorShut'), 10);
    expect(brief(camera.moments())).toEqual([
      ['scene', 'garage open', 'lost'],
      ['unsure', 'garage open', 'ended'],
    ]);
    expect(camera.moments()[1].fromMs).toBe(camera.moments()[0].toMs);
  });

  test('whose states look the same is refused, and stays as it was', async () => {
    const home = station();
    await home.show('scene', 'rain', door('doorShut'));
    await expect(home.show('scene', 'rain', door('doorShut'), { shows: false })).rejects.toThrow(
      /cannot be told apart/,
    );
    await expect(home.show('scene', 'rain', ['doorOpen', 0, 0, 100], { shows: false })).rejects.toThrow(
      /another region/,
    );
    expect(home.handlers.listLessons().lessons).toMatchObject([{ examples: 1, counterexamples: 0 }]);
  });
});

test('a pet is named after two sightings, a stranger is not, and forgetting keeps its moments', async () => {
  // The demo footage has no dog, so the detector is told that a drawing is one.
  const rex = ['keys', 100, 100, 120];
  const home = station({ ...inference, detect: async () => [{ label: 'dog', score: 0.9, box: boxOf(rex) }] });
  expect(await home.show('pet', 'Rex', rex, { box: undefined })).toMatchObject({
    label: 'dog',
    separation: 'untested',
  });
  const animals = [
    ['mug', 60, 300, 110],
    ['keys', 400, 200, 110],
  ];
  const tracks = animals.map((drawing) => ({ label: 'dog', confirmed: true, box: boxOf(drawing) }));
  const sighted = (atMs) => tracks.map((track) => Object.assign(track, { sightings: [{ atMs, box: track.box }] }));
  const camera = home.camera();
  await camera.show(await scene(...animals), 0.5, { tracks: sighted });
  expect(camera.names).toEqual([]);
  await camera.show(await scene(...animals), 3, { tracks: sighted });
  expect(tracks.map(({ name }) => name)).toEqual([undefined, 'Rex']);

  const moment = { id: 'r', camera: home.hall, label: 'dog', name: 'Rex', fromMs: 1, toMs: 2, state: 'ended' };
  home.recorder.observe({ type: 'moment', moment });
  home.handlers.forgetLesson({ name: 'rex' });
  expect(brief(home.view().latestMoments([home.hall], ALWAYS, 9))).toEqual([['dog', undefined, 'ended']]);
});

describe('refuses', () => {
  test.each(['thing', 'pet', 'scene'])('a person as a %s', async (kind) => {
    const picture = await sharp(
      await ffmpegFile(['-i', await ensureDemoFootage(), '-frames:v', '1'], 'png'),
    ).toBuffer();
    const box = { x: 635 / 768, y: 235 / 576, width: 55 / 768, height: 92 / 576 };
    await expect(station().teach({ kind, name: 'Grandma', picture, box })).rejects.toThrow(/never learns people/);
  });

  test('what cannot work, and says why', async () => {
    const home = station();
    await home.show('thing', 'parcel', ['parcel', 100, 100, 90]);
    await expect(home.show('thing', 'keys', ['keys', 60, 80, 20])).rejects.toThrow(/20 × 20 pixels/);
    await expect(home.show('thing', 'box', ['parcel', 100, 100, 90])).rejects.toThrow(/same as "parcel"/);
    await expect(home.show('scene', 'Parcel', ['parcel', 100, 100, 90])).rejects.toThrow(/taught as a thing/);
    await expect(home.show('thing', 'Person', ['mug', 100, 100, 90])).rejects.toThrow(/another name/);
    await expect(home.show('pet', 'Rex', ['mug', 100, 100, 90])).rejects.toThrow(/No dog or cat/);
    await expect(
      home.teach({ kind: 'thing', name: 'air', picture: lawn, box: boxOf(['', 300, 200, 60]) }),
    ).rejects.toThrow(/other parts/);
    expect(home.handlers.listLessons().lessons).toHaveLength(1);
  });
});

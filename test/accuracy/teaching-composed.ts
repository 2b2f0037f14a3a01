// Composed frames: things and animals cut from COCO photographs, and drawn rain and doors, laid over real rooms.
import { join } from 'node:path';
import sharp from 'sharp';
import { DRAWINGS, frameOf } from '../support/composed-frames.ts';
import { seeded } from './seeded.ts';
import { footage, footageFrame, manifest, newPupil, tally } from './teaching-pupil.ts';

const ROOMS = ['people/one-by-one.mp4', 'falls/le2i/coffee-002.mp4', 'stills/home-camera/background.jpg'];
const CARRIED = /cup|handbag|backpack|book|teddy|remote|clock|vase|bottle|glass|orange|bowl|frisbee|suitcase|cake|ball/;
const TAUGHT_AT_ONCE = 4;

const between = seeded(Number(process.argv[3] ?? 1));
const room = (at) => footageFrame(ROOMS[at % ROOMS.length], 'scale=640:480');
const relit = (picture, light) => sharp(picture).linear(light).jpeg({ quality: 75 }).toBuffer();

/** The first of each kind in each photograph, by its published box. */
function subjects(labels, leastPixels) {
  return manifest
    .filter(({ file }) => file.startsWith('stills/coco'))
    .flatMap(({ file, labels: { boxes } }) =>
      boxes
        .filter(({ label, box }) => labels.test(label) && Math.min(box[2], box[3]) >= leastPixels)
        .filter(({ label }, at, all) => all.findIndex((other) => other.label === label) === at)
        .map(({ label, box }) => ({ name: `${label} ${file.slice(-7, -4)}`, file, box: box.map(Math.floor) })),
    );
}

/** At a new place, size and angle. Its corners are cut off, since they show the photograph's own background. */
async function lay({ file, box: [left, top, width, height] }, picture, pixels, degrees) {
  const scale = (pixels * between(0.8, 1.2)) / Math.max(width, height);
  const [w, h] = [Math.round(width * scale), Math.round(height * scale)];
  const mask = Buffer.from(
    `<svg width="${w}" height="${h}"><rect width="${w}" height="${h}" rx="${0.35 * w}" ry="${0.35 * h}"/></svg>`,
  );
  const whole = sharp(join(footage, file)).extract({ left, top, width, height }).resize(w, h).ensureAlpha();
  const cut = await whole
    .composite([{ input: mask, blend: 'dest-in' }])
    .png()
    .toBuffer();
  const turned = sharp(cut).rotate(between(-degrees, degrees), { background: '#0000' });
  const { data, info } = await turned.toBuffer({ resolveWithObject: true });
  const [x, y] = [Math.round(between(20, 620 - info.width)), Math.round(between(100, 470 - info.height))];
  const box = {
    x: (x + (info.width - w) / 2) / 640,
    y: (y + (info.height - h) / 2) / 480,
    width: w / 640,
    height: h / 480,
  };
  return {
    box,
    picture: await sharp(picture)
      .composite([{ input: data, left: x, top: y }])
      .png({ compressionLevel: 0 })
      .toBuffer(),
  };
}

export async function composedThings() {
  const things = subjects(CARRIED, 40);
  for (let first = 0; first < things.length; first += TAUGHT_AT_ONCE) {
    const [pupil, empty] = [newPupil(), await room(first / TAUGHT_AT_ONCE)];
    const taught = things.slice(first, first + TAUGHT_AT_ONCE);
    for (const thing of [...taught, ...taught, ...taught]) {
      const { picture, box } = await lay(thing, empty, 64, 25);
      await pupil.teach('thing', thing.name, await relit(picture, between(0.9, 1.1)), box);
    }
    const known = taught.filter(({ name }) => pupil.knows(name));
    const strangers = [...things, ...things].slice(first + TAUGHT_AT_ONCE, first + 4 * TAUGHT_AT_ONCE);
    for (const thing of [...known, ...known, ...known, ...strangers]) {
      const light = between(0.75, 1.15);
      const picture = await relit((await lay(thing, empty, 64, 25)).picture, light);
      const ways = { 'put down': [await relit(empty, light), picture], 'already lying there': [picture] };
      for (const [way, pictures] of Object.entries(ways)) {
        const names = (await pupil.sees(...pictures)).map(({ name }) => name);
        if (known.includes(thing)) tally(`thing, composed, ${way}: found`, names.includes(thing.name));
        tally(
          `thing, composed, ${way}: false`,
          names.some((name) => name !== thing.name),
        );
      }
    }
  }
}

/** Each animal in turn is the household's, and all the others are strangers. */
export async function composedPets() {
  const animals = subjects(/^(dog|cat)$/, 75);
  const shown = async (animal, at) =>
    await relit((await lay(animal, await room(at), 230, 10)).picture, between(0.75, 1.15));
  for (const [at, pet] of animals.entries()) {
    const pupil = newPupil();
    for (let picture = 0; picture < 3; picture++) await pupil.teach('pet', pet.name, await shown(pet, at));
    if (!pupil.knows(pet.name)) continue;
    for (const animal of [pet, pet, pet, pet, ...animals]) {
      const names = await pupil.namesPets(await frameOf(await shown(animal, at)));
      const what = animal === pet ? 'named' : 'stranger given its name';
      if (names.length > 0) tally(`pet, composed: ${what}`, names.includes(pet.name));
    }
  }
}

const many = (count, shape) => Array.from({ length: count }, () => shape(between(0, 100), between(0, 100))).join('');
/** Each draws a state on a square of 100. */
const STATES = {
  door: (shown) => DRAWINGS[shown ? 'doorOpen' : 'doorShut'],
  rain: (shown) =>
    shown
      ? many(14, (x, y) => `<ellipse cx="${x}" cy="${y}" rx="${between(6, 16)}" ry="5" opacity="0.3"/>`) +
        many(160, (x, y) => `<path d="M${x} ${y}l1 7" stroke="#dde" stroke-width="0.4" opacity="0.6"/>`)
      : '',
};

export async function composedScenes() {
  const region = { x: 300 / 640, y: 260 / 480, width: 200 / 640, height: 200 / 480 };
  for (const [name, drawing] of Object.entries(STATES)) {
    for (const at of ROOMS.keys()) {
      const [pupil, empty] = [newPupil(), await room(at)];
      const picture = async (shown) => {
        const shadow = `<circle cx="${between(0, 640)}" cy="${between(0, 480)}" r="200" opacity="${between(0, 0.35)}"/>`;
        const state = `<g transform="translate(${between(297, 303)} ${between(257, 263)}) scale(2)">${drawing(shown)}</g>`;
        const input = Buffer.from(`<svg width="640" height="480">${state}${shadow}</svg>`);
        return await relit(await sharp(empty).composite([{ input }]).toBuffer(), between(0.6, 1.2));
      };
      for (let turn = 0; turn < 6; turn++)
        await pupil.teach('scene', name, await picture(turn % 2), region, turn % 2 === 1);
      for (let turn = 0; turn < 20; turn++)
        await pupil.judgeScene(`scene, composed ${name}`, await picture(turn % 2), turn % 2);
    }
  }
}

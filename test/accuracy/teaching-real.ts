// Real frames: a mattress that lies somewhere else in each clip of Le2i's coffee room, and a dog that moves about.
import { frameOf } from '../support/composed-frames.ts';
import { footageFrame, newPupil, tally } from './teaching-pupil.ts';

/** The mattress's middle in each clip's first frame, in percent. Model-labelled. */
const MIDDLES = `000:38,69 001:55,73 002:55,73 003:70,90 004:57,84 005:57,84 006:57,84 007:52,83 008:52,83
  011:43,78 012:43,78 013:43,78 017:44,74 018:61,80 021:59,78 023:61,79 025:59,75 030:60,76
  037:55,85 044:64,78 045:60,81 050:39,68 051:39,68 053:70,89 054:53,82 057:56,72 058:52,80
  059:53,80 060:52,84 062:45,79 064:64,84 065:62,84 067:52,82 068:57,71 069:60,85`;
const clips = [...MIDDLES.matchAll(/(\d+):(\d+),(\d+)/g)].map(([, clip, x, y]) => ({ clip, x: x / 100, y: y / 100 }));
const coffeeRoom = (clip) => footageFrame(`falls/le2i/coffee-${clip}.mp4`);
const TAUGHT = {
  '000': { x: 0.25, y: 0.58, width: 0.27, height: 0.21 },
  '002': { x: 0.41, y: 0.64, width: 0.29, height: 0.18 },
  '060': { x: 0.38, y: 0.7, width: 0.28, height: 0.27 },
};
const holds = (box, { x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;

export async function realThing() {
  const pupil = newPupil();
  for (const [clip, box] of Object.entries(TAUGHT)) await pupil.teach('thing', 'mattress', await coffeeRoom(clip), box);
  for (const middle of clips.filter(({ clip }) => !TAUGHT[clip])) {
    const [moment] = await pupil.sees(await coffeeRoom(middle.clip));
    tally('thing, real, already lying there: found', moment && holds(moment.box, middle));
    tally('thing, real, already lying there: wrong place', moment && !holds(moment.box, middle));
  }
}

/** The state is "the mattress lies by the corner sofa". Clips in which it is partly there are left out. */
export async function realScene() {
  const pupil = newPupil();
  const region = TAUGHT['000'];
  const taught = ['000', '003', '004', '021'];
  for (const clip of taught) await pupil.teach('scene', 'there', await coffeeRoom(clip), region, clip === '000');
  for (const { clip, x, y } of clips.filter(({ clip }) => !taught.includes(clip))) {
    const there = x < 0.4 && y < 0.7;
    if (there || x > 0.6 || y > 0.83) await pupil.judgeScene('scene, real', await coffeeRoom(clip), there);
  }
}

export async function realPet() {
  const pupil = newPupil();
  const at = (frame) => footageFrame('pets/dog-1080p.h265', `select=eq(n\\,${frame}),scale=960:-2`);
  for (const frame of [0, 5, 10]) await pupil.teach('pet', 'black dog', await at(frame));
  for (let frame = 25; frame < 50; frame += 3) {
    const names = await pupil.namesPets(await frameOf(await at(frame)));
    if (names.length > 0) tally('pet, real, half a second to a second later: named', names.includes('black dog'));
  }
}

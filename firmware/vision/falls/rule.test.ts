// The rule from boxes to alerts, with a pose model that knows the story and frames in which people are dark blocks.
import { expect, test } from 'vitest';
import { bodyAt } from '../../../test/support/stick-figure.ts';
import { JOINTS } from '../models/inference.ts';
import { wholeBox } from './body.ts';
import { Follower } from './follower.ts';
import { isCleared } from './glance.ts';
import { FallRule } from './rule.ts';

const [WIDTH, HEIGHT] = [320, 240];
const ASPECT = WIDTH / HEIGHT;
const FALL = ['standing', 3, 'standing', 0.9, 'onTheFloor'];
const PARTS = { Hip: 'hips', Knee: 'knees', Ankle: 'ankles' };

function frameWith(bodies, atMs) {
  const y = new Uint8Array(WIDTH * HEIGHT).fill(160);
  for (const box of bodies.map((body) => wholeBox(body, ASPECT))) {
    for (let row = Math.round(box.y * HEIGHT); row < (box.y + box.height) * HEIGHT; row++) {
      y.fill(40, row * WIDTH + box.x * WIDTH, row * WIDTH + (box.x + box.width) * WIDTH);
    }
  }
  const grey = { data: new Uint8Array((WIDTH * HEIGHT) / 4).fill(128), stride: WIDTH / 2 };
  return { atMs, width: WIDTH, height: HEIGHT, y: { data: y, stride: WIDTH }, u: grey, v: grey };
}

function poseOf(body) {
  const partOf = (joint) => body[PARTS[joint.replace(/left|right/, '')] ?? 'shoulders'];
  return Object.fromEntries(JOINTS.map((joint) => [joint, { ...partOf(joint), x: partOf(joint).x / ASPECT }]));
}

/** The detector finds only people who are upright. The pose model prefers a `helper`, who stands, when there is one. */
async function watch(story, seconds, { helper = () => undefined, strays = () => [] } = {}) {
  const result = { events: [], posesAt: [], keptMs: -1 };
  const frameAt = (atMs) => frameWith([bodyAt(story, atMs), helper(atMs)].filter(Boolean), atMs);
  const rule = new FallRule('hall', {
    async pose({ atMs }) {
      result.posesAt.push(atMs);
      return poseOf(helper(atMs) ?? bodyAt(story, atMs));
    },
  });
  const track = { id: 't', label: 'person', confirmed: true, sightings: [], misses: 0 };
  const emit = ({ type, atMs, moment }) => result.events.push({ type, seconds: atMs / 1000, moment });
  for (let atMs = 0; atMs <= 1000 * seconds; atMs += 200) {
    const [box, before] = [atMs, atMs - 200].map((ms) => wholeBox(bodyAt(story, Math.max(0, ms)), ASPECT));
    if (atMs % 1000 === 0 && box.height < box.width * ASPECT) track.misses++;
    else if (atMs % 1000 === 0)
      Object.assign(track, { box, misses: 0, sightings: [...track.sightings, { atMs, box }] });
    await rule.see({
      frame: frameAt(atMs),
      tracks: [track, ...strays(atMs)],
      moving: [
        ...strays(atMs).map(({ box }) => box),
        ...(box.y === before.y ? [] : [box]),
        ...(helper(atMs) ? [wholeBox(helper(atMs), ASPECT)] : []),
      ],
      async *rewind(fromMs, everyMs) {
        for (let ms = Math.max(0, fromMs); ms <= atMs; ms += everyMs) yield frameAt(ms);
      },
      stayAwake() {},
      keep: () => (result.keptMs = atMs),
      emit,
    });
  }
  rule.close(1000 * seconds, emit);
  return result;
}

test('someone whom the detector loses on the floor raises one alert, stays present, and costs no poses while still', async () => {
  const { events, keptMs, posesAt } = await watch(FALL, 60);
  expect(events).toMatchObject([{ type: 'fall', moment: 't' }]);
  expect(events[0].seconds - 3.9).toBeLessThan(10);
  expect(keptMs).toBe(60_000);
  expect(Math.max(...posesAt)).toBeLessThan(10_000);
});

test('getting up is noted, and a second fall is a second alert', async () => {
  const { events } = await watch([...FALL, 15, 'onTheFloor', 2, 'kneeling', 2, 'standing', 5, ...FALL], 45);
  expect(events.map(({ type }) => type)).toEqual(['fall', 'got_up', 'fall']);
  expect(events[1].seconds).toBeGreaterThan(21);
});

test('someone who comes to stand by them is not taken for their getting up', async () => {
  const helper = (atMs) => (atMs > 15_000 ? bodyAt(['standing'], atMs, { x: 0.7 }) : undefined);
  expect((await watch(FALL, 30, { helper })).events.map(({ type }) => type)).toEqual(['fall']);
});

test('a camera that goes blind while they lie there raises the alert at once', async () => {
  expect((await watch(FALL, 7)).events).toMatchObject([{ type: 'fall', seconds: 7 }]);
});

test('standing about costs no pose at all, and sitting down raises nothing', async () => {
  expect((await watch(['standing'], 20)).posesAt).toEqual([]);
  expect((await watch(['standing', 3, 'standing', 0.8, 'seated'], 20)).events).toEqual([]);
});

test('striding out at the side, in a box that is lower and wider, is cleared without a rewind', async () => {
  const [before, box] = [
    { x: 0.6, y: 0.05, width: 0.15, height: 0.8 },
    { x: 0.9, y: 0.2, width: 0.3, height: 0.78 },
  ];
  const suspicion = { track: { box, misses: 2, sightings: [] }, atMs: 0, box, before: { box: before } };
  const scoring = (score) => ({
    pose: async () => Object.fromEntries(JOINTS.map((joint) => [joint, { x: 0.9, y: 0.9, score }])),
  });
  expect(await isCleared(scoring(0.1), suspicion, frameWith([], 1000))).toBe(true);
  // Anything like a person on the floor there is looked into.
  expect(await isCleared(scoring(0.3), suspicion, frameWith([], 1000))).toBe(false);
});

test('a second box on a part of someone, which is never found again, costs no pose', async () => {
  const whole = wholeBox(bodyAt(['standing'], 0), ASPECT);
  const box = { ...whole, height: 0.45 * whole.height };
  const stray = { id: 's', label: 'person', confirmed: false, box, sightings: [{ atMs: 2000, box }] };
  const strays = (atMs) => (atMs >= 2000 && atMs < 3000 ? [{ ...stray, misses: (atMs - 2000) / 200 }] : []);
  expect((await watch(['standing'], 6, { strays })).posesAt).toEqual([]);
});

test('someone who falls off a chair has got up once they are back on it', async () => {
  const story = ['seated', 3, 'seated', 0.9, 'onTheFloor', 12, 'onTheFloor', 3, 'seated'];
  expect((await watch(story, 25)).events.map(({ type }) => type)).toEqual(['fall', 'got_up']);
});

test('the gap that someone leaves behind by walking out at the side is not followed as their body', async () => {
  const walker = (atMs) => bodyAt(['standing'], atMs, { x: 0.95 + atMs / 2000, stature: 0.8 });
  const inView = (atMs) => walker(atMs).hips.x < ASPECT - 0.05;
  const nobody = Object.fromEntries(JOINTS.map((joint) => [joint, { x: 0.7, y: 0.8, score: 0.1 }]));
  const pose = async ({ atMs }) => (inView(atMs) ? poseOf(walker(atMs)) : nobody);
  const follower = new Follower({ pose }, wholeBox(walker(0), ASPECT), ASPECT);
  const bodies = [];
  for (let atMs = 0; atMs < 3000; atMs += 100)
    bodies.push(await follower.next(frameWith(inView(atMs) ? [walker(atMs)] : [], atMs)));
  expect(bodies[0].score).toBeGreaterThan(0.5);
  expect(bodies.filter(({ outlined }) => outlined)).toEqual([]);
});

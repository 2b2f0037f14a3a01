// Composed footage through the real decoder and the real detector.
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { composeScene, emptySquare, RATES } from '../../test/support/composed-footage.ts';
import { stationParts } from '../../test/support/station-parts.ts';
import { ffmpegFile } from '../../test/support/video-files.ts';
import { BufferedFootage } from '../media/footage.ts';
import { openRecording } from '../media/recording.ts';
import { stillPacket } from '../media/still.ts';
import { CameraSetup } from '../protocol/camera-setup.ts';
import { startCorrections } from './corrections/start.ts';
import { startWatching } from './watching.ts';

const watching = startWatching();
afterAll(() => watching.close());

const cameraWith = ({ door = false, ...setup }) => ({
  id: 'c',
  door,
  ...CameraSetup.parse({ source: 'test', ...setup }),
});

function summary(observations) {
  const ofType = (type) => observations.filter((observation) => observation.type === type);
  const moments = [...new Map(ofType('moment').map(({ moment }) => [moment.id, moment])).values()];
  const near = ({ fromMs, toMs }) => [Math.round(fromMs / 1000), Math.round(toMs / 1000)];
  const people = moments.filter(({ label }) => label === 'person');
  return {
    ofType,
    people,
    stays: people.map(near),
    vehicles: moments.filter(({ label }) => label !== 'person').map(near),
    coverage: [...new Map(ofType('coverage').map((span) => [span.fromMs, near(span)])).values()],
    health: ofType('health').map(({ health }) => health.reason ?? health.state),
  };
}

async function watchFile(file, camera = cameraWith({}), observe = (_observation) => {}) {
  const observations = [];
  const { footage, packets, close } = await openRecording(file, { startMs: 0 });
  const watcher = watching.watch({ camera, footage, recorded: true, observe: (seen) => observations.push(seen) });
  for await (const packet of packets) await watcher.push(packet);
  await watcher.finish();
  await close();
  expect(watcher.failure).toBeUndefined();
  observations.forEach(observe);
  return summary(observations);
}

const watchScene = async (scene, setup = {}) => watchFile(await composeScene(scene), cameraWith(setup));

/** Times and places, three numbers to a waypoint. */
const path = (...numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, index) => numbers.slice(3 * index, 3 * index + 3));

describe('visits', () => {
  test.each([
    ['variable', 0],
    ['constant', 3],
  ])('a two-second walk between keyframes ten seconds apart is caught at a %s rate', async (rate, noise) => {
    const paths = [path(14, -0.04, 0.8, 16, 1.04, 0.8)];
    const seen = await watchScene({ seconds: 19, keyframeEveryS: 10, encoding: RATES[rate], noise, paths });
    expect(seen.stays).toEqual([[14, 16]]);
    expect(seen.coverage).toEqual([[0, 19]]);
  });

  test('someone who stands still stays present, in one moment with a picture', async () => {
    const paths = [path(1, -0.04, 0.8, 3, 0.4, 0.8, 45, 0.4, 0.8, 47, -0.04, 0.8)];
    const seen = await watchScene({ seconds: 50, fps: 5, paths });
    expect(seen.stays).toEqual([[1, 47]]);
    expect(seen.people[0].state).toBe('ended');
    expect(seen.ofType('picture').map(({ moment }) => moment)).toContain(seen.people[0].id);
  });

  test('two who pass each other keep their own directions, and two abreast count as two', async () => {
    const doorLine = { from: { x: 0.5, y: 1 }, to: { x: 0.5, y: 0 } };
    const paths = [
      path(1, -0.04, 0.8, 7, 1.04, 0.8),
      path(1, 1.04, 0.83, 7, -0.04, 0.83),
      path(9, -0.04, 0.8, 14, 1.12, 0.8),
      path(9, -0.12, 0.84, 14, 1.04, 0.84),
    ];
    const seen = await watchScene({ seconds: 16, paths }, { door: true, doorLine });
    expect(seen.people.map(({ direction }) => direction).sort()).toEqual(['in', 'in', 'in', 'out']);
    expect(seen.ofType('waiting_at_door')).toEqual([]);
  });

  const caller = { seconds: 10, paths: [path(1, -0.04, 0.7, 3, 0.4, 0.7, 7, 0.4, 0.7, 9, -0.04, 0.7)] };

  test('a caller is announced once, and has no direction', async () => {
    const seen = await watchScene(caller, { door: true });
    expect(seen.ofType('waiting_at_door')).toMatchObject([{ moment: seen.people[0].id }]);
    expect(seen.people.map(({ direction }) => direction)).toEqual([undefined]);
  });

  test('only time in a zone is recorded', async () => {
    const strip = (left, right) => [
      { name: 'Lawn', outline: [left, right, right, left].map((x, corner) => ({ x, y: corner < 2 ? 0.5 : 1 })) },
    ];
    expect((await watchScene(caller, { zones: strip(0.36, 0.6) })).stays).toEqual([[3, 7]]);
    expect((await watchScene(caller, { zones: strip(0.6, 1) })).stays).toEqual([]);
  });
});

test('headlights and the switch to infrared leave each parked vehicle one moment, and raise nothing', async () => {
  const headlights = "drawbox=x=560:y=0:w=208:h=160:c=white@0.55:t=fill:enable='between(mod(t,6),2,4)'";
  const infrared = "hue=s=0:enable='gt(t,11)',eq=brightness=-0.15:contrast=1.4:enable='gt(t,11)'";
  const seen = await watchScene({ seconds: 20, fps: 5, effect: `${headlights},${infrared}` }, { door: true });
  expect(seen.vehicles).toEqual(Array(2).fill([0, 20]));
  expect([...seen.people, ...seen.ofType('waiting_at_door')]).toEqual([]);
});

describe('coverage', () => {
  test('a covered lens is a gap and a fault', async () => {
    const effect = "drawbox=c=0x303030:t=fill:enable='between(t,4,11.9)'";
    const seen = await watchScene({ seconds: 16, fps: 5, effect });
    expect(seen.health).toEqual(['watching', expect.stringContaining('covered'), 'watching']);
    expect(seen.coverage).toEqual([
      [0, 4],
      [12, 16],
    ]);
  });

  async function watchStills(stills, { atOnce = false } = {}) {
    const observations = [];
    const footage = new BufferedFootage([]);
    const watcher = watching.watch({
      camera: cameraWith({}),
      footage,
      recorded: true,
      observe: (seen) => observations.push(seen),
    });
    for (const [seconds, jpeg] of stills) {
      const packet = stillPacket(jpeg, 1000 * seconds);
      footage.ring.push(packet);
      const caughtUp = watcher.push(packet);
      if (!atOnce) await caughtUp;
    }
    await watcher.close();
    await footage.close();
    return summary(observations);
  }

  const standing = { seconds: 3, noise: 8, paths: [path(0, 0.4, 0.8, 3, 0.4, 0.8)] };
  const stillAt = async (seconds) =>
    readFileSync(
      await ffmpegFile(['-ss', `${seconds}`, '-i', await composeScene(standing), '-frames:v', '1', '-q:v', '2'], 'jpg'),
    );

  test('one still is enough to find someone, but stills far apart do not cover the time between', async () => {
    expect((await watchStills([[0, await stillAt(0)]])).stays).toEqual([[0, 0]]);
    const { coverage } = await watchStills([
      [0, await stillAt(0)],
      [20, await stillAt(1)],
    ]);
    expect(coverage).toEqual([
      [0, 0],
      [19, 20],
    ]);
  });

  test('someone who is in only one still of a burst is found, though the camera sleeps again at once', async () => {
    const empty = readFileSync(await ffmpegFile(['-i', await emptySquare(), '-q:v', '2'], 'jpg'));
    const burst = [empty, empty, await stillAt(0), empty].map((jpeg, index) => [index / 20, jpeg]);
    expect((await watchStills(burst, { atOnce: true })).people).toHaveLength(1);
  });

  test('a short recording in a loop has not frozen', async () => {
    const loop = await Promise.all([0, 0.5, 1, 1.5, 2].map(stillAt));
    const seen = await watchStills(Array.from({ length: 15 }, (_, index) => [2 * index, loop[index % 5]]));
    expect(seen.coverage).toEqual([[0, 28]]);
  });

  test('a picture that stops changing is not watched time', async () => {
    const fresh = await Promise.all([0, 0.5, 1, 1.5, 2].map(stillAt));
    const seen = await watchStills(Array.from({ length: 12 }, (_, index) => [2 * index, fresh[Math.min(index, 4)]]));
    expect(seen.health).toEqual(['watching', expect.stringContaining('frozen')]);
    expect(seen.coverage).toEqual([[0, 8]]);
    expect(seen.people).toMatchObject([{ state: 'lost' }]);
  });
});

test('"That’s nothing" ignores the thing, and still sees someone who stands in front of it', async () => {
  const coat = path(0, 0.4, 0.8, 12, 0.4, 0.8);
  const visitor = path(3, -0.04, 0.83, 5, 0.41, 0.83, 8, 0.41, 0.83, 10, -0.04, 0.83);
  const parts = stationParts();
  const { handlers } = startCorrections(parts);
  const camera = () => parts.cameras.watched()[0];
  const alone = await composeScene({ seconds: 3, paths: [coat] });
  const { people } = await watchFile(alone, camera(), (observation) => parts.recorder.observe(observation));
  await handlers.dismissMoment({ moment: people[0].id }, parts.caller());

  expect((await watchFile(alone, camera())).stays).toEqual([]);
  expect((await watchFile(await composeScene({ seconds: 12, paths: [coat, visitor] }), camera())).stays).toEqual([
    [3, 10],
  ]);
});

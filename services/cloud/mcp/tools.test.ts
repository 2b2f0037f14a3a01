import { randomBytes } from 'node:crypto';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import {
  answerOf,
  callTool,
  grant,
  PATIENCE,
  postMcp,
  rpc,
  testCloud,
  testStation,
} from '../../../test/support/cloud.ts';

const cloud = await testCloud();
afterAll(() => cloud.close());

async function home(names = ['Maple Street'], options = {}) {
  const account = crypto.randomUUID();
  const stations = await Promise.all(names.map((name) => testStation(cloud, { name, account })));
  onTestFinished(() => stations.map(({ link }) => link.close()));
  const connection = await grant(cloud.parts, stations, options);
  return { stations, station: stations[0], connection, call: (name, args?) => callTool(cloud, connection, name, args) };
}

const picture = (moment, minute, bytes = 25_000) => ({
  moment,
  camera: 'Porch',
  at: `2026-06-01T12:${minute}:00Z`,
  jpeg: randomBytes(bytes),
});
const imagesOf = ({ content }) => content.filter(({ type }) => type === 'image').map(({ data }) => data);

const LEVELS = {
  ask: ['ask', 'find_moments', 'list_cameras', 'list_alerts', 'subscribe_alerts', 'unsubscribe_alerts'],
  watch: ['start_watching', 'stop_watching', 'list_watches'],
  see: ['get_picture', 'get_clip'],
};

test.each(Object.keys(LEVELS).map((level, rank) => [level, rank]))(
  'the level %s lists and runs only its own tools',
  async (level, rank) => {
    const { station, connection, call } = await home(undefined, { level });
    const { tools } = (await (await postMcp(cloud, connection, rpc('tools/list'))).json()).result;
    expect(tools.map(({ name }) => name).sort()).toEqual(
      Object.values(LEVELS)
        .slice(0, rank + 1)
        .flat()
        .sort(),
    );
    const hint = expect.any(Boolean);
    for (const tool of tools) {
      expect(tool).toMatchObject({
        title: expect.any(String),
        inputSchema: { type: 'object' },
        annotations: { readOnlyHint: hint, destructiveHint: hint, openWorldHint: hint },
      });
    }
    const higher = Object.entries(LEVELS)
      .slice(rank + 1)
      .flatMap(([needed, names]) => names.map((name) => [needed, name]));
    for (const [needed, name] of higher)
      expect(await call(name)).toMatchObject({
        isError: true,
        text: expect.stringContaining(`needs the level "${needed}"`),
      });
    await vi.waitFor(
      () => expect(station.asked.map(({ input }) => input)).toEqual(higher.map(() => 'refused by the cloud')),
      PATIENCE,
    );
  },
);

test('wrong arguments are named, and empty ones are left out', async () => {
  const { station, call } = await home();
  station.script.findMoments = () => answerOf('Two.');
  expect((await call('ask', { question: 'x'.repeat(4001) })).text).toContain('longer than 4,000 characters');
  expect((await call('ask', {})).text).toContain('"question"');
  expect((await call('find_moments', { camera_name: 'Porch' })).text).toContain('no argument "camera_name"');
  expect((await call('get_clip', { moment: 'm1', range: { start: 0, bytes: 9 } })).text).toContain(
    'no argument "range"',
  );
  expect(
    (await call('find_moments', { subject: 'dog', camera: '', from: null, station: ' maple  STREET ' })).text,
  ).toBe('Two.');
  expect(station.asked.at(-1).input).toEqual({ subject: 'dog' });
});

test('every granted station answers, and one that is offline says since when', async () => {
  const {
    stations: [maple, oak],
    call,
  } = await home(['Maple Street', 'Oak Lane']);
  const stranger = (await home(['Elm Road'])).station;
  const ask = (station?) => call('ask', { question: 'Anyone?', station });
  expect((await ask()).text).toBe('Maple Street:\nAll is well at Maple Street.\n\nOak Lane:\nAll is well at Oak Lane.');
  expect((await ask(oak.id.toUpperCase())).text).toBe('All is well at Oak Lane.');
  expect(await ask(stranger.id)).toEqual(await ask('Nowhere'));
  expect(stranger.asked).toEqual([]);
  expect((await call('start_watching', { request: 'when the dog goes out' })).text).toContain(`"Oak Lane" (${oak.id})`);

  maple.script.listAlerts = () => ({ alerts: [], more: false });
  expect((await call('list_alerts', { after: `${maple.id}:4` })).content[1].text).toContain('each other station');
  oak.script.getPicture = () => picture('m1', 10);
  expect(imagesOf(await call('get_picture', { moment: 'm1' }))).toHaveLength(1);

  oak.link.close();
  const offline = /Oak Lane has been offline since .* UTC/;
  await vi.waitFor(
    async () => expect(await ask('Oak Lane')).toMatchObject({ isError: true, text: expect.stringMatching(offline) }),
    PATIENCE,
  );
  expect((await ask()).structuredContent.stations).toMatchObject([
    { verdict: 'seen' },
    { station: { id: oak.id }, error: expect.stringMatching(offline) },
  ]);
});

test('pictures come as content alone, and the latest four of all stations fit one result', async () => {
  const { stations, call } = await home(['Maple Street', 'Oak Lane']);
  const pictures = [[10, 20, 30, 50].map((minute) => picture(`m${minute}`, minute)), [picture('m40', 40)]];
  for (const [index, { script }] of stations.entries())
    script.ask = () => answerOf('Seen.', { pictures: pictures[index] });
  const base64 = (list) => list.map(({ jpeg }) => jpeg.toString('base64'));
  const one = await call('ask', { question: 'Who?', station: 'Maple Street' });
  expect([imagesOf(one), one.structuredContent]).toEqual([base64(pictures[0]), undefined]);
  expect(JSON.parse(one.content.at(-1).text).verdict).toBe('seen');
  const both = await call('ask', { question: 'Who?' });
  expect(imagesOf(both)).toEqual(base64(pictures.flat().slice(1)));
  expect(both.content.at(-2).text).toContain('did not fit: Porch (Maple Street) at 2026-06-01T12:10');
  expect(JSON.stringify(both).length).toBeLessThan(150_000);
});

test.each([
  ['turnOff', 'has ended'],
  ['pause', 'paused'],
])('%s withholds a reply that is on its way', async (control, why) => {
  const { station, connection, call } = await home();
  station.script.ask = async () => {
    await station[control](connection);
    return answerOf('Private.');
  };
  expect(await call('ask', { question: 'Anyone?' })).toMatchObject({
    isError: true,
    text: expect.stringContaining(why),
  });
});

test('a reply of the wrong shape is an error, not an answer', async () => {
  const { station, call } = await home();
  station.script.ask = () => ({ text: 'Fine.', verdict: 'probably' });
  expect(await call('ask', { question: 'Anyone?' })).toMatchObject({
    isError: true,
    text: expect.stringContaining("station's reply is wrong"),
  });
});

test('a clip link plays, seeks, and ends after 15 minutes or with its connection', async () => {
  const { station, connection, call } = await home();
  const clip = randomBytes(5_000_000);
  station.script.getClip = ({ range: { start, bytes } }) => ({
    ...picture('m1', 10, 0),
    mp4: clip.subarray(start, start + bytes),
    size: clip.length,
  });
  const link = async () => (await call('get_clip', { moment: 'm1' })).structuredContent.url;
  const url = await link();
  const whole = await fetch(url);
  expect([whole.headers.get('content-type'), clip.equals(await whole.bytes())]).toEqual(['video/mp4', true]);
  for (const [range, start, end] of [
    ['10-19', 10, 20],
    ['4999990-', 4_999_990, 5e6],
    ['-5', 4_999_995, 5e6],
    ['4999999-9999999', 4_999_999, 5e6],
  ]) {
    const part = await fetch(url, { headers: { range: `bytes=${range}` } });
    expect([part.status, part.headers.get('content-range')]).toEqual([206, `bytes ${start}-${end - 1}/5000000`]);
    expect(clip.subarray(start, end).equals(await part.bytes())).toBe(true);
  }
  expect((await fetch(url, { method: 'HEAD' })).headers.get('content-length')).toBe('5000000');
  expect((await fetch(url, { headers: { range: 'bytes=5000000-' } })).status).toBe(416);
  expect((await fetch(url.replace('/clips/', '/clips/A'))).status).toBe(404);
  cloud.time.aheadMs += 15 * 60_000;
  expect((await fetch(url)).status).toBe(404);
  const fresh = await link();
  await station.turnOff(connection);
  expect((await fetch(fresh)).status).toBe(404);
});

// A real `watchful up` on composed footage, an assistant at the level "watch", and a stand-in for a model's server.
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { consent, launchBrowser, newVisitor, setUpOwner } from './support/browser.ts';
import { composeScene } from './support/composed-footage.ts';
import { languageModelServer } from './support/language-model-server.ts';
import { startStation } from './support/running-station.ts';
import { signedInClient } from './support/sign-in.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

const KEY = 'sk-only-for-this-test';
const TOP = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 0.25 },
  { x: 0, y: 0.25 },
];
const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 500 });

let station: Awaited<ReturnType<typeof startStation>>;
let data: string[];
const [browser, model] = await Promise.all([launchBrowser(), languageModelServer({ key: KEY })]);
const headlines = async () => (await station.call('recentAlerts')).alerts.map(({ headline }) => headline);

beforeAll(async () => {
  const walk = [
    [3, 0.05, 0.8],
    [9, 0.95, 0.8],
  ];
  station = await startStation(['--camera', `Hall=${await composeScene({ seconds: 14, paths: [walk] })}`]);
  data = ['--data', station.data];
  await station.call('changeCamera', { camera: 'Hall', masks: [TOP] });
});
afterAll(() => Promise.all([station?.stop(), browser.close(), model.close()]));

test('an assistant starts a request over MCP, gets its alert, and loses it with its connection', async () => {
  const owner = await newVisitor(browser);
  await setUpOwner(owner, (await watchfulJson(['pair', ...data]))[0].link);
  const { client } = await signedInClient(owner, station.ready.mcp, (url) => consent(owner, url, { level: 'watch' }));
  const tool = async (name, input = {}) => JSON.stringify(await client.callTool({ name, arguments: input }));
  expect(await tool('start_watching', { request: 'when someone is in the hall' })).toContain('I will alert you');
  await until(async () => expect(await tool('list_alerts')).toContain('Someone is in the hall.'));
  expect(await tool('ask', { question: 'Tell me when the dog comes into the hall' })).toContain('I will alert you');
  expect(await tool('ask', { question: 'stop watching for the dog' })).toContain('Stopped');
  expect((await station.call('listWatches')).watches).toMatchObject([{ connection: 'Test assistant' }]);
  await client.close();
  await station.call('turnOff', { device: 'Test assistant' });
  expect((await station.call('listWatches')).watches).toEqual([]);
});

test('a model that is set from the command line gets masked pictures, and its words are attributed', async () => {
  await watchfulJson(['language-model', 'set', model.address, '--key', '-', ...data], { input: `${KEY}\n` });
  expect((await watchful(['language-model', 'try', ...data])).stdout).toContain('told two pictures apart');
  model.asked.length = 0;
  expect((await station.call('startWatching', { request: 'if someone wears a hat' })).verdict).toBe('done');
  await until(async () => expect((await headlines()).join()).toContain('a language model thinks'));
  await until(async () => {
    const { moments } = await station.call('findMoments', { subject: 'person' });
    expect(moments.map((moment) => moment.model_description)).toContain('A person in a dark coat walks past.');
  });
  for (const { jpeg } of model.asked) {
    const top = await sharp(jpeg).extract({ left: 0, top: 0, width: 224, height: 100 }).toBuffer();
    expect((await sharp(top).stats()).channels[0]?.stdev).toBeLessThan(2);
  }
  expect(await watchfulJson(['language-model', 'off', ...data])).toMatchObject([{ on: false }]);
  expect(station.log()).not.toContain(KEY);
});

test('a request that was made while no hub ran fires once one does', async () => {
  await station.stop();
  const [answer] = await watchfulJson(['ask', 'Tell me the next time someone leaves the hall', ...data]);
  expect(answer.verdict).toBe('done');
  station = await startStation(['--no-demo'], station.data);
  await until(async () => expect(await headlines()).toContain('Someone left the hall.'));
});

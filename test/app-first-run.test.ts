// A new hub and a cloud elsewhere, from the claim code to an assistant that is turned off, all in Chromium.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { connectLocally } from '../firmware/system/local-socket.ts';
import { accessibilityFaults, consent, launchBrowser, newVisitor, setUpOwner } from './support/browser.ts';
import { drawnCameras } from './support/drawn-home.ts';
import { callTool, PASSWORD } from './support/running-station.ts';
import { scratchFolder } from './support/scratch.ts';
import { signedInClient } from './support/sign-in.ts';
import { startWatchful, watchful } from './support/watchful.ts';

const CODE = '7KQ4M-X9TBD';
const HOSTILE = '<img src=x onerror="document.title=1">';
const PATIENTLY = { timeout: 60_000 };

const data = scratchFolder();
writeFileSync(join(data, 'claim-code'), CODE);
const [browser, cameras, cloud, hub] = await Promise.all([
  launchBrowser(),
  drawnCameras(),
  startWatchful(['cloud', '--data', scratchFolder(), '--port', '0']),
  startWatchful(['hub', '--data', data, '--port', '0', '--timezone', 'UTC']),
]);
const owner = await newVisitor(browser, { timezoneId: 'Europe/Paris' });
const { page, press, heading, see, fill, confirm } = owner;
const away = cloud.ready.url;
afterAll(() => Promise.all([browser.close(), cameras.close(), cloud.stop(), hub.stop()]));

async function call(name, input = {}) {
  const socket = await connectLocally(data, 'hub');
  return socket.call(name, input).finally(socket.close);
}

test('the owner claims the station, names it, adds a camera, approves a node, pairs, and gets a first answer', async () => {
  await page.goto(new URL(hub.ready.app).origin);
  await fill({ 'Claim code': 'AAAAA-AAAAA', 'New password for the station': PASSWORD });
  expect(await accessibilityFaults(page)).toEqual([]);
  await press('Claim the station');
  await see('That is not this station’s code');
  await fill({ 'Claim code': '7kq4m x9tbd' });
  await press('Claim the station');

  await fill({ 'The station’s name': 'Maple Street' });
  await press('Continue');
  await press('Add: by its address');
  await fill({ Address: cameras.sourceOf('porch'), Name: HOSTILE, 'Room (optional)': 'hall' });
  await page.getByLabel('Where it is').selectOption('Indoors');
  await confirm('Add the camera');
  expect((await call('listCameras')).station).toMatchObject({ name: 'Maple Street', timezone: 'Europe/Paris' });

  const broker = `127.0.0.1:${(await call('listNodes')).broker.port}`;
  const flags = ['--name', 'Garden', '--hub', broker, '--code', CODE, '--source', cameras.sourceOf('garden')];
  const node = watchful(['node', '--data', scratchFolder(), ...flags]);
  try {
    await press('Approve: Garden');
    await fill({ 'The node’s code': CODE });
    await page.getByLabel('Where it is').selectOption('Outdoors');
    await confirm('Approve');
    await expect.poll(async () => (await call('listNodes')).cameras[0].connected, PATIENTLY).toBe(true);
  } finally {
    node.kill();
  }
  await call('removeNode', { camera: 'Garden' });
  await call('deleteHistory', { camera: 'Garden' });
  await press('Continue');

  await fill({ 'The cloud’s address': away });
  await press('Pair with it');
  const link = await page.getByRole('link', { name: 'Continue on this device' }).getAttribute('href');
  const third = page.url();
  await setUpOwner(owner, link);
  await page.goto(third);
  await see('Paired');
  await press('Finish');

  await see('Watching 1 camera');
  await fill({ 'Ask your cameras': 'Is anyone in the hall?' });
  await press('Ask');
  expect(await page.locator('.verdict').textContent()).toMatch(/^(Nobody is|I do not see anyone)/);
});

test('a link to the live view opens after sign-in, and shows new pictures through the cloud', async () => {
  await owner.context.clearCookies();
  await page.goto(`${away}/app/live/${hub.ready.station}?cam=${encodeURIComponent(HOSTILE)}`);
  await press('Sign in with a passkey');
  await press('Confirm with your passkey');
  await heading(HOSTILE);
  await page.locator('.tag.live').waitFor();
  const picture = page.locator('.screen img');
  const first = await picture.getAttribute('src');
  await expect.poll(() => picture.getAttribute('src'), PATIENTLY).not.toBe(first);
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth), PATIENTLY).toBe(640);
});

test('a camera whose name is markup stays text', async () => {
  for (const path of ['', '/history', '/history/search', '/cameras', '/cameras/add', '/activity?who=all']) {
    await page.goto(`${away}/app${path}`);
    await see(HOSTILE);
    expect([await page.locator('[onerror]').count(), await page.title()]).toEqual([
      0,
      expect.stringMatching(/Watchful/),
    ]);
  }
});

test('an assistant that was consented to has a card, and Pause all and Turn off act on its next call', async () => {
  const { client, tokens } = await signedInClient(owner, `${away}/mcp`, (url) => consent(owner, url, { level: 'see' }));
  await client.close();
  const isAnswered = async () => {
    const { status, isError } = await callTool(`${away}/mcp`, tokens.access_token, 'ask', { question: 'Any falls?' });
    return status === 200 && !isError;
  };
  expect(await isAnswered()).toBe(true);
  await page.goto(`${away}/app/activity`);
  await see('“Any falls?”');
  await page.goto(`${away}/app/agents`);
  const card = await page.getByRole('article', { name: 'Test assistant' }).textContent();
  for (const fact of ['Ask, watch and see', 'Maple Street', HOSTILE]) expect(card).toContain(fact);

  await press('Pause all');
  await see('Agents are paused');
  expect(await isAnswered()).toBe(false);
  await press('Resume');
  await page.getByText('Agents are paused').waitFor({ state: 'detached' });
  expect(await isAnswered()).toBe(true);
  await press('Turn off: Test assistant');
  await confirm('Turn off');
  expect(await isAnswered()).toBe(false);
  await see('No agent is connected');
});

test('when the station goes, no picture is called live, and an agent can still be turned off', async () => {
  const { key } = await call('createAgentKey', { name: 'Speaker' });
  await page.goto(`${away}/app`);
  await page.locator('.tag.live').waitFor();
  await hub.stop();
  await see('Not live');
  await see('Out of reach');
  expect(await page.locator('.tag.live').count()).toBe(0);

  await page.goto(`${away}/app/agents`);
  await press('Turn off: Speaker');
  await confirm('Turn off');
  expect((await callTool(`${away}/mcp`, key, 'list_cameras')).status).toBe(401);
  expect([...owner.faults, ...(await accessibilityFaults(page))]).toEqual([]);
});

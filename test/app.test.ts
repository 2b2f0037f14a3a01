// The app of a `watchful up` with a few days behind it, used in Chromium as its owner would.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { History } from '../firmware/history/store.ts';
import { momentPath } from '../firmware/protocol/links.ts';
import { alertReceiver } from './support/alert-receiver.ts';
import { accessibilityFaults, launchBrowser, newVisitor, signInByPassword, standInForPush } from './support/browser.ts';
import { drawnCameras, writePast, zoneWhereItIs } from './support/drawn-home.ts';
import { PASSWORD, startStation } from './support/running-station.ts';
import { scratchFolder } from './support/scratch.ts';
import { ffmpegFile } from './support/video-files.ts';
import { jsonLines, watchful } from './support/watchful.ts';

const PATIENTLY = { timeout: 60_000 };
const data = scratchFolder();
const { moments } = await writePast(data, { eachDay: 80, pictured: 12, timezone: zoneWhereItIs(18) });
await addFallAndClip(moments[1]);
const [browser, cameras, pushService] = await Promise.all([launchBrowser(), drawnCameras(), alertReceiver()]);
const env = { NODE_EXTRA_CA_CERTS: join(scratchFolder(), 'push.pem') };
writeFileSync(env.NODE_EXTRA_CA_CERTS, pushService.cert);
const flags = ['--no-demo', '--allow-address', '127.0.0.1', '--camera', `Front door=${cameras.sourceOf('porch')}`];
const station = await startStation(flags, data, { env });
await station.signIn();
const owner = await newVisitor(browser, { permissions: ['notifications'] });
const { page, press, heading, see, fill, confirm } = owner;
const open = (path) => page.goto(`${station.origin}/app${path}`);
const linkTo = ({ camera, fromMs }) => station.origin + momentPath(station.ready.station, camera, fromMs);
afterAll(() => Promise.all([browser.close(), station.stop(), cameras.close(), pushService.close()]));

async function addFallAndClip({ id, camera, fromMs }) {
  const history = new History(data);
  const draft = join(history.files.incoming, 'clip');
  writeFileSync(draft, readFileSync(await ffmpegFile('-f lavfi -i testsrc=d=2:s=320x200 -pix_fmt yuv420p'.split(' '))));
  history.files.adopt(id, 'clip', draft);
  history.addAlert({ id: 'fall', kind: 'fall', camera, moment: id, atMs: fromMs + 2000, headline: 'Someone fell' });
  history.close();
}

async function downloaded(button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
  return download.path();
}

test('a moment’s link opens that moment after sign-in, with its picture and its clip', async () => {
  await signInByPassword(owner, linkTo(moments[1]), PASSWORD);
  await heading('Person');
  await see('Living room');
  await expect.poll(() => page.locator('.boxed img').evaluate((image) => image.naturalWidth), PATIENTLY).toBe(640);
  await press('Play the clip');
  await expect.poll(() => page.locator('video').evaluate((video) => video.currentTime), PATIENTLY).toBeGreaterThan(0);
});

test('the first page takes at most 150 kB of script, all from the station, under a strict policy', async () => {
  const fresh = await newVisitor(browser, { storageState: await owner.context.storageState({ indexedDB: true }) });
  const requests = [];
  fresh.page.on('requestfinished', (request) => requests.push(request));
  const policy = (await fresh.page.goto(station.ready.app)).headers()['content-security-policy'];
  await fresh.heading('Maple Street');
  const scripts = requests.filter((request) => request.resourceType() === 'script');
  const sizes = await Promise.all(scripts.map(async (request) => (await request.sizes()).responseBodySize));
  expect(sizes.reduce((sum, size) => sum + size)).toSatisfy((bytes) => bytes > 10_000 && bytes <= 150_000);
  expect(new Set(requests.map((request) => new URL(request.url()).origin))).toEqual(new Set([station.origin]));
  expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  await fresh.context.close();
});

test('every page fits a phone and passes axe, and has contrast enough on a dark desktop', async () => {
  const table = readFileSync(join(import.meta.dirname, '../services/app/frame/pages.tsx'), 'utf8');
  const names = [...table.matchAll(/^ {2}'?([\w/-]*)'?: (?:[A-Z]|forCamera)/gm)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(20);
  const query = `?cam=porch&t=${Math.floor(moments[0].fromMs / 1000)}`;
  const phone = page.viewportSize();
  for (const name of [...names, 'setup']) {
    await open(`/${name}${query}`);
    await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.spinner'));
    const faults = await accessibilityFaults(page);
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push('too wide');
    await Promise.all([page.emulateMedia({ colorScheme: 'dark' }), page.setViewportSize({ width: 1280, height: 800 })]);
    faults.push(...(await accessibilityFaults(page, ['color-contrast'])));
    await Promise.all([page.emulateMedia({ colorScheme: 'light' }), page.setViewportSize(phone)]);
    expect({ name, faults }).toEqual({ name, faults: [] });
  }
}, 300_000);

test('a fall stays on every page until it is acknowledged', async () => {
  await open('/station');
  await see('Not seen to get up');
  await press('I’m on it');
  await page.getByText('Not seen to get up').waitFor({ state: 'detached' });
  const { alerts } = await station.call('recentAlerts');
  expect(alerts.find(({ id }) => id === 'fall').acknowledgedMs).toBeGreaterThan(0);
});

test('an answer has pictures that lead to their moments', async () => {
  await open('');
  await fill({ 'Ask your cameras': 'Where is Rex?' });
  await press('Ask');
  await page.locator('.pictures img').first().click();
  await heading('Rex');
});

test('History lists gaps among the moments, and what is deleted becomes one', async () => {
  await open('/history?cam=garden&kind=vehicles&day=not-a-day');
  await see('Garden was not watched');
  await see('1 h 40 min');
  await page.goto(linkTo(moments[2]));
  await press('Delete');
  await confirm('Delete');
  await see('Kitchen was not watched');
  await page.goto(linkTo(moments[2]));
  await see('There is no record of');
  await page.goto(linkTo(moments[3]));
  await press('That’s nothing');
  await confirm('That’s nothing');
  await page.goto(linkTo(moments[3]));
  await see('The camera was being watched then');
});

test('a search goes on to its last moment as it is scrolled, and the export is the command line’s', async () => {
  await open('/history/search');
  await fill({ 'What to look for': ' rex ' });
  await page.keyboard.press('Enter');
  await see('I saw Rex');
  const rows = page.locator('.list > li');
  const scrolled = () => page.mouse.wheel(0, 10_000).then(() => rows.count());
  await expect.poll(scrolled, PATIENTLY).toBe(moments.filter(({ name }) => name === 'Rex').length);

  await open('/history');
  const momentsIn = (text) => jsonLines(text).filter(({ type }) => type === 'moment');
  const exported = momentsIn(readFileSync(await downloaded('Export'), 'utf8'));
  expect(exported).toEqual(momentsIn((await watchful(['export', '--data', data])).stdout));
  expect(exported.length).toBeGreaterThan(200);
});

test('a mask is drawn by pointer and by keyboard, and leaves the door line as it was', async () => {
  await open('/cameras/areas?cam=porch');
  await press('Privacy mask');
  const corner = page.getByRole('button', { name: /^Mask 1, point 1/ });
  await corner.dragTo(page.getByRole('heading', { level: 1 }), { targetPosition: { x: 0, y: 0 } });
  await corner.press('Shift+ArrowDown');
  await press('Save');
  await confirm('Keep them');
  const setup = async () => (await station.call('describeCameras')).cameras[0].setup;
  const { masks, doorLine } = await setup();
  expect([masks[0][0].x < 0.01, masks[0][0].y, masks[0][2], doorLine]).toEqual([
    true,
    0.1,
    { x: 0.65, y: 0.7 },
    undefined,
  ]);

  await press('Remove: Mask 1');
  await press('Swap sides');
  await press('Save');
  const swapped = { masks: [], doorLine: { from: { x: 1, y: 0.7 }, to: { x: 0, y: 0.7 } } };
  await expect.poll(setup, PATIENTLY).toMatchObject(swapped);
});

test('a thing is taught on the camera’s picture, and forgotten', async () => {
  await open('/teach/picture');
  await page.locator('.drawing').waitFor();
  await fill({ 'What do you call it?': 'Green door' });
  await press('Teach');
  await heading('Teach “Green door”');
  await open('/teach');
  await press('Forget: Green door');
  await confirm('Forget');
  await see('Nothing has been taught yet');
});

test('each example of a standing request is taken, and words that are not understood are not', async () => {
  await open('/watching');
  await fill({ 'What to watch for': 'when the unicorn sings' });
  await press('Start watching');
  await page.locator('.reply .badge').waitFor();
  const examples = await page.locator('.chip').all();
  const stops = page.getByRole('button', { name: /^Stop: / });
  for (const [index, example] of examples.entries()) {
    await example.click();
    await press('Start watching');
    await stops.nth(index).waitFor();
  }
  await stops.first().click();
  await expect.poll(() => stops.count(), PATIENTLY).toBe(examples.length - 1);
});

test('the owner and an invited carer turn alerts on, and tests reach them, also on a replaced subscription', async () => {
  const carer = await newVisitor(browser, { permissions: ['notifications'] });
  const phones = [pushService.phone('/owner'), pushService.phone('/carer')];
  await Promise.all([owner, carer].map((visitor, index) => standInForPush(visitor, phones[index].subscription)));
  await open('/watching');
  await press('Invite');
  await fill({ 'Their name': 'Carer' });
  await press('Make the invitation');
  await carer.page.goto(await page.locator('dialog code').textContent());
  await confirm('Done');
  for (const visitor of [owner, carer]) {
    await visitor.press('Turn on alerts');
    await visitor.press('Send a test');
    await visitor.see('It should arrive');
  }
  expect(phones.map((phone) => phone.messages().filter(({ kind }) => kind === 'test').length)).toEqual([1, 1]);

  const [replaced, again] = [pushService.phone('/replaced'), pushService.phone('/again')];
  await carer.context.serviceWorkers()[0].evaluate(async (subscription) => {
    PushManager.prototype.subscribe = async () => subscription;
    await new Promise((waitUntil) => dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), { waitUntil })));
  }, replaced.subscription);
  await carer.press('Send a test');
  await expect.poll(() => replaced.messages().length, PATIENTLY).toBe(1);
  await standInForPush(carer, again.subscription);
  await Promise.all([
    carer.page.waitForResponse((response) => response.request().method() === 'PUT'),
    carer.page.reload(),
  ]);
  await carer.press('Send a test');
  await expect.poll(() => again.messages().length, PATIENTLY).toBe(1);
  expect([...carer.faults, ...(await accessibilityFaults(carer.page))]).toEqual([]);
  await carer.context.close();
});

test('the service worker shows a pushed fall until it is dealt with, and a plain page while offline', async () => {
  const devtools = await owner.context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => one && resolve(one)),
  );
  await open('');
  await devtools.send('ServiceWorker.enable');
  const fall = { kind: 'fall', title: 'Someone fell', body: 'At 6 PM.', tag: 'a', urgent: true, acknowledge: 'token' };
  const { registrationId } = await registered;
  const push = { origin: station.origin, registrationId, data: JSON.stringify(fall) };
  const shown = async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, requireInteraction, actions }) => [title, requireInteraction, actions[0].title]);
  };
  // On a busy machine one push through DevTools can come to nothing, so it is repeated, as a fall's is.
  async function pushUntilShown() {
    const notifications = await page.evaluate(shown);
    if (notifications.length === 0) await devtools.send('ServiceWorker.deliverPushMessage', push);
    return notifications;
  }
  await expect.poll(pushUntilShown, { ...PATIENTLY, interval: 1000 }).toEqual([['Someone fell', true, 'I’m on it']]);

  await owner.context.setOffline(true);
  await page.reload();
  await heading('Watchful cannot be reached');
  await owner.context.setOffline(false);
});

test('a backup takes the password, and restoring it undoes a change', async () => {
  await open('/station/backup');
  await fill({ 'The station’s password': PASSWORD });
  await press('Continue');
  const backup = await downloaded('Download a backup');
  await station.call('changeStation', { name: 'Changed' });
  await press('Restore…');
  await page.getByLabel('The backup').setInputFiles(backup);
  await confirm('Replace everything');
  const name = () => station.call('listCameras').then((listed) => listed.station.name, String);
  await expect.poll(name, PATIENTLY).toBe('Maple Street');
  expect(owner.faults).toEqual([]);
});

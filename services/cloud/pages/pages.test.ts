import { join } from 'node:path';
import { build } from 'esbuild';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  accessibilityFaults,
  launchBrowser,
  newVisitor,
  openApp,
  type Visitor,
} from '../../../test/support/browser.ts';
import { testCloud } from '../../../test/support/cloud.ts';
import {
  type GuardedStation,
  guardedStation,
  ownCloud,
  type TestCloud,
} from '../../../test/support/guarded-station.ts';
import { oauth } from '../../../test/support/owner.ts';

let browser: Browser;
let cloud: TestCloud;
let station: GuardedStation;
let owner: Visitor;

/** Set WATCHFUL_SCREENSHOTS to a folder to look at the pages. */
async function inspect({ page, faults }, name) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page), name).toEqual([]);
    const folder = process.env.WATCHFUL_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), fullPage: true });
  }
  expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), name).toBe(true);
  expect(faults, name).toEqual([]);
}

async function consentPage(at, client_name, redirect_uri) {
  const { client_id } = await oauth(at, 'register', { client_name, redirect_uris: [redirect_uri] });
  const pkce = { code_challenge: 'x'.repeat(43), code_challenge_method: 'S256' };
  return `${at.publicUrl}/oauth/authorize?${new URLSearchParams({ client_id, redirect_uri, response_type: 'code', ...pkce })}`;
}

/** Makes a request of the station as the owner's app does. Resolves with the reply, or with the error's code. */
async function remoteCall({ page }, id, name) {
  const entryPoints = [join(import.meta.dirname, '../../../firmware/protocol/grant-browser-session.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: 'session' });
  return page.evaluate(
    `${outputFiles[0].text}; session.remoteStation('${id}')('${name}', {}).catch(({ code }) => code)`,
  );
}

const blankApp = { extend: (app) => app.get('/app-for-test', (_, reply) => reply.type('text/html').send('')) };

beforeAll(async () => {
  [browser, cloud] = await Promise.all([launchBrowser(), testCloud(blankApp)]);
  station = guardedStation();
  owner = await newVisitor(browser);
});
afterAll(async () => {
  station.close();
  await Promise.all([browser.close(), cloud.close()]);
});

test('an owner types the station’s code, and makes a passkey', async () => {
  const { code } = await station.offer(cloud);
  await owner.page.goto(`${cloud.localUrl}/pair`);
  await owner.page.getByLabel('Code').fill('AAAAA-AAAAA');
  await owner.press('Continue');
  await owner.page.getByText('That code is wrong').waitFor();
  await inspect(owner, 'code');
  await owner.page.getByLabel('Code').fill(code.toLowerCase());
  await owner.press('Continue');
  await owner.heading('Pair Maple Street');
  await inspect(owner, 'pair');
  await owner.press('Create a passkey');
  await owner.heading('Maple Street is ready');
  await inspect(owner, 'paired');
});

test('the consent page preselects the lowest level, marks an unfamiliar host, and shows a name as text', async () => {
  await owner.page.goto(await consentPage(cloud, 'Claude', 'https://claude.ai/api/mcp/auth_callback'));
  await owner.heading('Connect Claude?');
  expect(await owner.page.locator('input[name=level]:checked').inputValue()).toBe('ask');
  expect(await owner.page.getByText('Unfamiliar').count()).toBe(0);
  await inspect(owner, 'consent');

  const name = '</script><img src=x onerror=alert(1)> Claude';
  await owner.page.goto(await consentPage(cloud, name, 'https://claude.ai.example/callback'));
  await owner.heading(`Connect ${name}?`);
  await owner.page.getByText('Unfamiliar address: claude.ai.example').waitFor();
  await inspect(owner, 'unfamiliar');
});

test('the remote session signs each request, and ends when the station turns it off', async () => {
  await openApp(owner, cloud.publicUrl, '/app-for-test');
  const { devices } = await remoteCall(owner, station.id, 'describeAccess');
  expect(devices).toMatchObject([{ kind: 'browser', name: 'Chrome on Linux', current: true }]);
  await station.call('turnOff', { device: devices[0].id });
  expect(await remoteCall(owner, station.id, 'describeAccess')).toBe('unauthorized');
  await owner.page.goto(`${cloud.publicUrl}/account`);
  await owner.heading('Sign in');
  await inspect(owner, 'sign-in');
  await owner.press('Sign in with a passkey');
  await owner.heading('Your account');
});

test('the account page adds a passkey, and turns a connection off', async () => {
  await station.call('createAgentKey', { name: 'Porch light' });
  await owner.page.reload();
  await owner.press('Add a passkey');
  await owner.page.getByText('is new to Maple Street').waitFor();
  await inspect(owner, 'account');
  await owner.press('Approve the new passkey');
  await owner.page.getByText('is new to').waitFor({ state: 'detached' });
  await owner.press('Turn off Porch light');
  await owner.page.getByText('None yet').waitFor();
  expect(await station.call('describeAccess', {})).toMatchObject({ devices: [], passkeys: [{}, {}] });
});

test('signing in never leads to another site', async () => {
  for (const next of ['//a.example/', '/\\a.example/', 'javascript:alert(1)']) {
    await owner.page.goto(`${cloud.publicUrl}/sign-in?next=${encodeURIComponent(next)}`);
    await owner.heading('Open Maple Street');
  }
  await inspect(owner, 'open');
});

test('where passkeys cannot work, the station’s password is the proof', async () => {
  const home = await ownCloud(undefined, { ...blankApp, host: '127.0.0.2' });
  const visitor = await newVisitor(browser);
  const type = () => visitor.page.getByLabel('password').fill('correct horse battery');
  await visitor.page.goto(await home.station.access.welcomeLink());
  await type();
  await visitor.press('Set the password');
  await visitor.heading('is ready');

  await visitor.context.clearCookies();
  await visitor.page.goto(`${home.cloud.publicUrl}/sign-in?next=/app-for-test`);
  await type();
  await inspect(visitor, 'password');
  await visitor.press('Sign in');
  await visitor.page.waitForURL((url) => url.pathname === '/app-for-test');
  await visitor.page.goto(
    await consentPage(home.cloud, 'Helper', `http://127.0.0.1:${new URL(cloud.localUrl).port}/done`),
  );
  await type();
  await visitor.press('Allow');
  await visitor.page.waitForURL(/code=/);
  const { devices } = await home.station.call('describeAccess', {});
  expect(devices.map(({ kind }) => kind)).toEqual(['browser', 'assistant']);
  home.station.close();
  await home.cloud.close();
});

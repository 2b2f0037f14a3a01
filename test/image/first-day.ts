// What an owner does with a new hub, from the card to an assistant's answer.
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newVisitor, setUpOwner } from '../support/browser.ts';
import { callTool } from '../support/running-station.ts';
import { type Box, emulator, eventually, flashBox, ORIGIN, PASSWORD } from './box.ts';
import { CLOUD, type Home, startHome, startPrivateCloud } from './home.ts';
import { uefiMachine } from './qemu.ts';

export function firstDay(board: 'x86-64' | 'arm64-uefi') {
  let box: Box, home: Home, browser: Browser, cloud: Awaited<ReturnType<typeof startPrivateCloud>>;

  beforeAll(async () => {
    [home, cloud] = [await startHome(), await startPrivateCloud()];
    box = await flashBox(board, board, [
      '--name',
      'Maple "Street" $HOME',
      '--timezone',
      'europe/paris',
      '--cloud',
      CLOUD,
    ]);
    await box.card.write('ca.pem', cloud.certificate);
    // As a board without a battery, it does not know the date.
    box.powerOn([...uefiMachine(emulator, board, box.disk), '-rtc', 'base=2001-01-01']);
  });
  afterAll(() => Promise.all([box?.close(), home?.close(), cloud?.close(), browser?.close()]));

  test('boots, and is claimed only with the code that flash printed', async () => {
    expect(await box.answers()).toMatchObject({ claimed: false });
    await expect(box.home.claim({ code: 'AAAAA-AAAAA', password: PASSWORD })).rejects.toThrow(/code/);
    await box.claim(box.code.toLowerCase());
    const { station } = await box.call('listCameras', {});
    expect(station).toMatchObject({ name: 'Maple "Street" $HOME', timezone: 'Europe/Paris' });
    expect(box.said()).not.toContain('FAILED');
  });

  test('has grown its data to the card, and learnt the time', async () => {
    const signIn = async () => {
      box.call = box.home.as((await box.home.signIn({ password: PASSWORD })).key);
    };
    await eventually(async () => {
      // A sign-in that was dated by the wrong clock has expired once the clock is right.
      expect((await box.call('describeHealth', {}).catch(signIn))?.clockIsSure).toBe(true);
    }, 4);
    expect((await box.call('describeStorage', {})).totalBytes).toBeGreaterThan(6e9);
    expect(Math.abs((await box.call('describeHealth', {})).nowMs - Date.now())).toBeLessThan(3600_000);
  });

  test('sends http on to https, and answers on no other port', async () => {
    const response = await fetch('http://127.0.0.1/', { redirect: 'manual' });
    expect(response.headers.get('location')).toBe('https://127.0.0.1/');
    // A closed port would refuse at once. The firewall says nothing.
    await expect(fetch('http://127.0.0.1:2222/', { signal: AbortSignal.timeout(5000) })).rejects.toThrow(/timeout/);
  });

  test('dials the cloud, and is paired with a passkey', async () => {
    const { link } = await box.call('newCode', { cloud: (await box.call('describeAccess', {})).suggestedCloud });
    await eventually(
      async () => expect((await box.call('describeHealth', {})).link).toMatchObject({ online: true }),
      3,
    );
    browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--ignore-certificate-errors'] });
    await setUpOwner(await newVisitor(browser), link);
    expect((await box.call('describeAccess', {})).cloud).toEqual({ url: CLOUD, own: false, paired: true });
  });

  test('watches an RTSP camera, and answers over MCP', async () => {
    await box.restoreSightings();
    await box.call('addCamera', { name: 'Hall', source: home.camera, check: false });
    await box.watches();
    const { key } = await box.call('createAgentKey', { name: 'Test' });
    const answer = await eventually(async () => {
      const result = await callTool(`${CLOUD}/mcp`, key, 'ask', {
        question: 'Has anyone been in the yard in the last hour?',
      });
      expect(result.structuredContent, JSON.stringify(result)).toBeDefined();
      return result.structuredContent;
    }, 3);
    expect(answer.verdict).toBe('seen');
  });

  test('serves the app, in which the owner signs in and asks', async () => {
    const { page, press, faults } = await newVisitor(browser);
    page.setDefaultTimeout(240_000);
    await page.goto(ORIGIN);
    await page.getByLabel('The station’s password').fill(PASSWORD);
    await press('Sign in');
    await page.getByLabel('Ask your cameras').fill('Has anyone been in the yard in the last hour?');
    await press('Ask');
    await page.getByText(/^I saw someone in the yard/).waitFor();
    await page.screenshot({ path: join(box.folder, 'app.png') });
    expect(faults).toEqual([]);
  });
}

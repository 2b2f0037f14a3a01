// A whole hub and its cloud, the owner in Chromium, the official MCP client, and a real sshd.
import { afterAll, expect, test } from 'vitest';
import { serveConsole } from '../firmware/console/routes.ts';
import { startHub } from '../firmware/main.ts';
import { serveApp } from '../services/app/serve.ts';
import { accessibilityFaults, launchBrowser, newVisitor, openApp, setUpOwner } from './support/browser.ts';
import { PATIENCE, silent, testCloud } from './support/cloud.ts';
import { scratchFolder } from './support/scratch.ts';
import { freePort, signedInClient } from './support/sign-in.ts';
import { startSshd } from './support/sshd.ts';
import { loopbackHome, terminalTools } from './support/terminal.ts';

const started = new AsyncDisposableStack();
afterAll(() => started.disposeAsync());

async function startUp() {
  const options = { dataFolder: scratchFolder(), log: silent, host: '127.0.0.1', brokerPort: 0, engine: 'onnx' };
  const hub = await startHub({ ...options, name: 'Maple Street', network: loopbackHome(), restart() {} }, started);
  const cloud = await testCloud({
    policy: { ownStation: hub.access.identity.station },
    extend: (app) => [serveConsole(app, hub), serveApp(app, { console: true, cloud: true })],
  });
  started.defer(() => cloud.close(hub.link.close()));
  hub.access.useOwnCloud({ url: cloud.localUrl, publicUrl: cloud.publicUrl });
  hub.dial();
  await expect.poll(() => hub.link.online, PATIENCE).toBe(true);
  return { origin: cloud.publicUrl, welcome: await hub.access.welcomeLink() };
}

test('the owner sets terminals up, approves a session, watches it, and ends another', async () => {
  const { origin, welcome } = await startUp();
  const sshd = started.adopt(await startSshd({ port: Number(await freePort()) }), (it) => it.close());
  const visitor = await newVisitor(started.adopt(await launchBrowser(), (it) => it.close()));
  const { page, press, heading } = visitor;
  const sees = (words) => page.getByText(words).first().waitFor();
  await setUpOwner(visitor, welcome);
  const assistant = terminalTools((await signedInClient(visitor, `${origin}/shell/mcp`)).client);
  started.defer(() => assistant.client.close());
  await page.waitForURL('**/callback?*');
  await expect(assistant.tool('manage_endpoints', { action: 'list' })).rejects.toThrow('Terminal sessions are off.');

  await openApp(visitor, origin, '/app/terminal');
  await press('Turn on');
  sshd.authorize(await page.getByText(/^ssh-ed25519 /).textContent());
  await press('Add a machine');
  const typed = { Name: 'NAS', Host: ' NAS.test', 'SSH port': sshd.endpoint.port, User: sshd.endpoint.username };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(String(value));
  await press('Add');
  await sees(await sshd.fingerprint());
  const [{ id: endpointId }] = (await assistant.tool('manage_endpoints', { action: 'list' })).endpoints;

  const reason = 'Find out why <b>the disk</b> is full';
  const creating = assistant.tool('create_session', { endpointId, reason }, { timeout: 120_000 });
  await sees('wants a terminal');
  await page.getByRole('link', { name: 'Review' }).click();
  await heading('Test assistant wants a terminal on NAS');
  await sees(reason);
  expect(await accessibilityFaults(page)).toEqual([]);
  await press('Approve with your passkey');
  const { sessionId } = await creating;
  await page.getByRole('link', { name: 'Watch it' }).click();
  await heading('NAS (mcp)');

  await assistant.run(sessionId, String.raw`uname -a; printf '\e[38;2;90;200;90m%s\e[0m\n' 日本語$((6*7))`);
  await assistant.notice({ method: 'output_available', sessionId });
  await assistant.readUntil(sessionId, 'GNU/Linux');
  await expect.poll(() => page.locator('.xterm-rows').textContent(), PATIENCE).toMatch(/GNU\/Linux.*日本語42/s);
  expect(await accessibilityFaults(page)).toEqual([]);
  await assistant.run(sessionId, 'exit');
  await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
  await sees('The shell exited with status 0.');

  await page.getByRole('link', { name: 'Terminal', exact: true }).click();
  const second = assistant.tool('create_session', { endpointId, reason: 'Once more' }, { timeout: 120_000 });
  await page.getByRole('link', { name: 'Review' }).click();
  await press('Approve with your passkey');
  const other = (await second).sessionId;
  await page.goto(`${origin}/app/terminal`);
  await sees('Once more');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole('link', { name: 'Watch: NAS (mcp)' }).click();
  await page.locator('.xterm-rows').getByText('ready>').waitFor();
  await press('End the session');
  const ended = await assistant.notice({ method: 'session_status', sessionId: other, status: 'closed' });
  expect([ended.detail, visitor.faults]).toEqual(['The owner ended it.', []]);
});

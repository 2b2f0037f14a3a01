// Debian's Chromium, with a virtual authenticator that holds the owner's passkeys.
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 390, height: 844 } };

export function launchBrowser() {
  return chromium.launch({ executablePath: '/usr/bin/chromium' });
}

/** One person's browser, with no cookie and no passkey yet. `faults` collects script errors and policy violations. */
export async function newVisitor(browser, options = {}) {
  const context = await browser.newContext({ ...PHONE, ignoreHTTPSErrors: true, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('dialog', (dialog) => dialog.accept());
  const devtools = await context.newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const verifies = { hasResidentKey: true, hasUserVerification: true, isUserVerified: true };
  const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: { protocol: 'ctap2', transport: 'internal', ...verifies },
  });
  return {
    page,
    context,
    faults,
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    heading: (name) => page.getByRole('heading', { name }).waitFor(),
    see: (text) => page.getByText(text).first().waitFor(),
    async fill(fields) {
      for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
    },
    /** Presses a button of the open dialog, and waits until that has closed. */
    async confirm(name) {
      const button = page.getByRole('dialog').getByRole('button', { name, exact: true });
      await button.click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    },
    losePasskeys: () => devtools.send('WebAuthn.clearCredentials', { authenticatorId }),
  };
}

/** Follows the link of `watchful pair`, or the first one of `watchful up`, and makes a passkey. */
export async function setUpOwner(visitor, link: string) {
  await visitor.page.goto(link);
  await visitor.press('Create a passkey');
  await visitor.heading('is ready');
}

/** Opens the owner's stations to a browser that is signed in, and ends in the app. */
export async function openApp(visitor, origin: string, path = '/app') {
  await visitor.page.goto(`${origin}/sign-in?next=${encodeURIComponent(path)}`);
  await visitor.press('Confirm with your passkey');
  await visitor.page.waitForURL((url) => url.pathname.startsWith('/app'));
}

/** Follows a link into the app of a `watchful up`, and signs in on the way. */
export async function signInByPassword(visitor, url: string, password: string) {
  await visitor.page.goto(url);
  await visitor.press('Use the station’s password');
  await visitor.page.locator('input[type=password]').fill(password);
  await visitor.press('Sign in');
  await visitor.page.waitForURL(url);
}

/** Chromium subscribes only through Google's push service, so the page is handed this subscription instead. */
export function standInForPush(visitor, subscription) {
  return visitor.context.addInitScript((json) => {
    const made = { toJSON: () => json, unsubscribe: async () => true };
    Object.assign(PushManager.prototype, { subscribe: async () => made, getSubscription: async () => made });
  }, subscription);
}

/** Agrees on the consent page at `url`. `without` names the cameras to leave out. */
export async function consent(visitor, url, { level = undefined, without = [] } = {}) {
  await visitor.page.goto(String(url));
  if (level) await visitor.page.locator(`input[name=level][value=${level}]`).check();
  for (const camera of without) await visitor.page.getByLabel(camera, { exact: true }).uncheck();
  await visitor.press('Allow with your passkey');
}

/** What axe finds wrong with the page as it is now. */
export async function accessibilityFaults(page, rules = undefined) {
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const { violations } = await page.evaluate((runOnly) => axe.run({ runOnly }), rules);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export type Visitor = Awaited<ReturnType<typeof newVisitor>>;

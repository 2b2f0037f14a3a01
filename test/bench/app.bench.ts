// History in Chromium, through the cloud inside `watchful up`: a year of moments against two days of them.
import { launchBrowser, newVisitor, signInByPassword } from '../support/browser.ts';
import { writePast, zoneWhereItIs } from '../support/drawn-home.ts';
import { median } from '../support/median.ts';
import { PASSWORD, startStation } from '../support/running-station.ts';
import { scratchFolder } from '../support/scratch.ts';

const EACH_DAY = 1000;
const ROUNDS = 5;
const SCROLLED_FRAMES = 200;

/** Runs in the page: presses a control, and returns the milliseconds until other moments have been painted. */
async function msUntilListed(selector) {
  const first = () => document.querySelector('.list a[href*="/v/"]')?.href;
  const [before, startMs] = [first(), performance.now()];
  document.querySelector(selector).click();
  while ((first() ?? before) === before) {
    if (performance.now() - startMs > 60_000) throw new Error(`No moments followed ${selector}.`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - startMs;
}

/** Runs in the page: scrolls as a quick thumb does. */
async function scrollFor(frames) {
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    scrollBy(0, 50);
  }
}

async function openStation(browser, days) {
  const data = scratchFolder();
  await writePast(data, { days, eachDay: EACH_DAY, pictured: 400, timezone: zoneWhereItIs(22) });
  const station = await startStation(['--no-demo'], data);
  await station.signIn();
  const owner = await newVisitor(browser);
  await signInByPassword(owner, station.ready.app, PASSWORD);
  const devtools = await owner.context.newCDPSession(owner.page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function pageCpuMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  }
  return { page: owner.page, station, pageCpuMs, measured: {} };
}

async function measure({ page, station, pageCpuMs, measured }) {
  const note = (what, ms) => Object.assign(measured, { [what]: [...(measured[what] ?? []), ms] });
  const time = async (what, selector) => note(what, await page.evaluate(msUntilListed, selector));
  await page.goto(`${station.ready.app}/station`);
  await page.locator('.facts').waitFor();
  await time('Opening History', '.tabs [href$=history]');
  const beforeMs = await pageCpuMs();
  await page.evaluate(scrollFor, SCROLLED_FRAMES);
  note('The page’s CPU for each frame of scrolling', ((await pageCpuMs()) - beforeMs) / SCROLLED_FRAMES);
  await time('Going back a day', '[aria-label="The day before"]');
  await time('Searching all of it', '[href$=search]');
  // A page that is left open goes on polling while the other is timed.
  await page.goto('about:blank');
}

async function scriptBytes(browser, url) {
  const { page, context } = await newVisitor(browser);
  await page.goto(url, { waitUntil: 'networkidle' });
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name, encodedBodySize }) => (name.includes('.js') ? encodedBodySize : 0)),
  );
  await context.close();
  return sizes.reduce((sum, size) => sum + size);
}

export async function run(report) {
  const browser = await launchBrowser();
  const sides = [await openStation(browser, 2), await openStation(browser, 365)];
  const [brief, year] = sides;
  try {
    // The one page that needs no sign-in loads the same script as the others.
    const kB = (await scriptBytes(browser, `${year.station.ready.app}/join`)) / 1000;
    report.target('Compressed script of the first page', kB, { atMost: 150, unit: 'kB' });
    for (let round = 0; round < ROUNDS; round++) for (const side of sides) await measure(side);
    for (const [what, times] of Object.entries(year.measured)) {
      report.figure(`${what}, with ${(365 * EACH_DAY).toLocaleString('en')} moments`, median(times), 'ms');
      report.target('against two days of them', median(times) / median(brief.measured[what]), {
        atMost: 1.5,
      });
    }
  } finally {
    await Promise.all([browser.close(), ...sides.map(({ station }) => station.stop())]);
  }
}

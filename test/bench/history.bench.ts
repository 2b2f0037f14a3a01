// Import, export, backup, restore, the history page's request and retention, on one history and on ten times as much.
import { createWriteStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { startStation } from '../support/running-station.ts';
import { scratchFolder } from '../support/scratch.ts';
import { command } from './command-cost.ts';

const DAY_MS = 86_400_000;
const CAMERAS = ['Porch', 'Hall', 'Kitchen', 'Garden'];

/** Moments spread evenly over the 300 days before now. */
function* records(moments) {
  const startMs = Date.now() - 300 * DAY_MS;
  const time = (share) => new Date(startMs + share * 300 * DAY_MS);
  yield { type: 'station', format: 1, name: 'Bench', timezone: 'Europe/Paris' };
  for (const name of CAMERAS) {
    yield { type: 'camera', id: name, name };
    yield { type: 'coverage', camera: name, from: time(0), to: time(1) };
  }
  for (let n = 0; n < moments; n++) {
    const [from, to] = [time(n / moments), time((n + 0.5) / moments)];
    yield { type: 'moment', id: `m${n}`, camera: CAMERAS[n % 4], label: n % 7 ? 'person' : 'dog', from, to };
  }
}

async function timed(work) {
  const startMs = performance.now();
  const result = await work();
  return { seconds: (performance.now() - startMs) / 1000, result };
}

async function measure(moments) {
  const [data, file] = [scratchFolder(), join(scratchFolder(), 'history.jsonl')];
  await pipeline(
    records(moments).map((record) => `${JSON.stringify(record)}\n`),
    createWriteStream(file),
  );
  const costs = {
    import: await command(['import', file, '--data', data]),
    export: await command(['export', '--data', data]),
    backup: await command(['backup', `${file}.tar`, '--data', data]),
    restore: await command(['restore', `${file}.tar`, '--data', scratchFolder()]),
  };
  const megabytes = statSync(join(data, 'history.db')).size / 1e6;
  const checked = await timed(() => startStation(undefined, data));
  const { call, stop } = checked.result;
  const day = { fromMs: Date.now() - 100 * DAY_MS, toMs: Date.now() - 99 * DAY_MS, limit: 5000 };
  await call('timeline', day);
  const timeline = await timed(() => call('timeline', day));
  const retention = await timed(() => call('changeRetention', { wordsDays: 150, filesDays: 30 }));
  await stop();
  return {
    megabytes,
    costs: { ...costs, 'up after an import': checked, 'one day’s timeline': timeline, 'retention of half': retention },
  };
}

export async function run(report) {
  const [small, large] = [await measure(100_000), await measure(1_000_000)];
  report.figure('a million moments on disk', large.megabytes, 'MB');
  for (const [what, { seconds, megabytes }] of Object.entries(large.costs)) {
    report.figure(`${what}, a million moments`, seconds, 's');
    report.target(`${what}, time against a tenth as many`, seconds / small.costs[what].seconds, { atMost: 12 });
    if (!megabytes) continue;
    report.figure(`${what}, peak memory`, megabytes, 'MB');
    report.target(`${what}, memory against a tenth as many`, megabytes / small.costs[what].megabytes, { atMost: 1.5 });
  }
}

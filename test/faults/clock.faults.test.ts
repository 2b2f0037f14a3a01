import { globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { eventually, startHome } from './home.ts';
import { keepLedger, recordsOf } from './ledger.ts';

const LONG = { timeout: 900_000 };

/** A home whose hub reads the time through libfaketime. `set` takes an offset such as "+10y". */
async function homeWithClock() {
  const file = join(scratchFolder(), 'offset');
  const set = (offset) => writeFileSync(file, `${offset}\n`);
  set('+0');
  const [LD_PRELOAD] = globSync('/usr/lib/*/faketime/libfaketimeMT.so.1');
  const env = {
    LD_PRELOAD,
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_CACHE_DURATION: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
  };
  return { set, home: await startHome({ env }) };
}

async function expectTrueTimes(home, sinceMs) {
  const { moment, coverage } = await recordsOf(home.data);
  const times = [...moment, ...coverage].flatMap(({ from, to }) => [Date.parse(from), Date.parse(to)]);
  expect(Math.min(...times)).toBeGreaterThan(sinceMs - 2000);
  expect(Math.max(...times)).toBeLessThan(Date.now() + 2000);
  return coverage;
}

test('a clock that leaps ten years each way deletes nothing, and ends no key', LONG, async () => {
  const sinceMs = Date.now();
  const { home, set } = await homeWithClock();
  const ledger = keepLedger(home);
  for (const offset of ['+10y', '-10y', '+0']) {
    set(offset);
    await sleep(12_000);
    await home.call('changeRetention', { wordsDays: 365, filesDays: 30 });
    await home.working();
  }
  await ledger.check();
  await expectTrueTimes(home, sinceMs);
});

test('a hub that starts years behind counts on, and puts the gap right once it knows the time', LONG, async () => {
  const sinceMs = Date.now();
  const { home, set } = await homeWithClock();
  await home.hub.stop();
  const offMs = Date.now();
  await sleep(20_000);
  set('-20y');
  await home.startHub();
  await home.working();
  await sleep(5000);
  expect(await home.call('describeHealth')).toMatchObject({
    clockIsSure: false,
    nowMs: expect.toSatisfy((ms) => ms > offMs),
  });

  set('+0');
  await eventually(async () =>
    expect(Math.abs((await home.call('describeHealth')).nowMs - Date.now())).toBeLessThan(2000),
  );
  await home.working();
  const coverage = await expectTrueTimes(home, sinceMs);
  expect(coverage.filter(({ from, to }) => Date.parse(from) < offMs + 19_000 && Date.parse(to) > offMs + 1000)).toEqual(
    [],
  );
});

// `npm run test:faults` runs in a mount namespace of its own, so these small disks exist nowhere else.
import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { watchful } from '../support/watchful.ts';
import { eventually, startHome } from './home.ts';
import { keepLedger, recordsOf } from './ledger.ts';

const LONG = { timeout: 900_000 };

async function smallDisk() {
  const folder = scratchFolder();
  await execa('mount', ['-t', 'tmpfs', '-o', 'size=600m', 'small', folder]);
  onTestFinished(() => execa('umount', ['--lazy', folder]));
  return folder;
}

/** While nothing can be written, alerts must still go out, and no answer may say that nobody was there. */
async function expectToCarryOn(home, undo) {
  const from = new Date().toISOString();
  await sleep(3000);
  const before = home.posted().length;
  await eventually(() => expect(home.posted().length).toBeGreaterThan(before + 1));
  const meanwhile = await home.tool('find_moments', { subject: 'person', from }).catch(() => ({}));
  expect(meanwhile.verdict).not.toBe('not_seen');
  const to = new Date().toISOString();
  await undo();
  await eventually(async () =>
    expect((await home.tool('find_moments', { subject: 'person', from, to })).verdict).toBe('seen'),
  );
  expect((await home.call('describeHealth')).troubles).not.toEqual([]);
}

test('a disk that fills', LONG, async () => {
  const disk = await smallDisk();
  const home = await startHome({ data: join(disk, 'data') });
  const ledger = keepLedger(home);
  await sleep(5000);
  const filler = openSync(join(disk, 'filler'), 'w');
  const fill = () => {
    for (;;) writeSync(filler, Buffer.alloc(65_536));
  };
  expect(fill).toThrow('ENOSPC');
  // What the hub frees is taken again at once.
  const filling = setInterval(() => Promise.try(fill).catch(() => {}), 20);
  await expectToCarryOn(home, () => {
    clearInterval(filling);
    closeSync(filler);
    rmSync(join(disk, 'filler'));
  });
  await ledger.check();
});

test('a disk that refuses every write, under a running hub and at a start', LONG, async () => {
  const disk = await smallDisk();
  const home = await startHome({ data: join(disk, 'data') });
  const ledger = keepLedger(home);
  await sleep(5000);
  // The kernel will not remount a disk with open files, so the hub's writes are failed by a limit instead.
  const limit = (bytes) => execa('prlimit', ['--pid', home.hub.pid, `--fsize=${bytes}:unlimited`]);
  await limit(0);
  await expectToCarryOn(home, () => limit('unlimited'));

  await home.hub.stop();
  await eventually(() => execa('mount', ['-o', 'remount,ro', disk]));
  const refused = await watchful(['hub', '--data', home.data, '--port', '0']);
  expect([refused.exitCode, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/^[^\n]*(read-only|cannot be written)[^\n]*$/),
  ]);
  await execa('mount', ['-o', 'remount,rw', disk]);
  await home.startHub();
  await ledger.check();
});

test('a database and a settings file that are damaged while the hub is off', LONG, async () => {
  const home = await startHome();
  await eventually(() => statSync(join(home.data, 'last-good/history.db')));
  await sleep(5000);
  await home.hub.stop();
  const before = await recordsOf(home.data);
  writeFileSync(join(home.data, 'history.db'), 'ruined'.repeat(10_000));
  writeFileSync(join(home.data, 'settings.json'), '{"cameras": {');
  await home.startHub();
  await home.working();
  expect((await home.call('describeHealth')).troubles).toHaveLength(2);

  const after = await recordsOf(home.data);
  const lost = before.moment.filter(({ id }) => !after.moment.some((moment) => moment.id === id));
  expect(lost.length).toBeLessThan(before.moment.length / 2);
  for (const { from, to } of lost) {
    expect((await home.tool('find_moments', { subject: 'person', from, to })).verdict).not.toBe('not_seen');
  }
  const posted = home.posted().length;
  await eventually(() => expect(home.posted().length).toBeGreaterThan(posted));
  expect(new Set(home.posted().map(({ id }) => id)).size).toBe(new Set(home.posted().map(({ ts }) => ts)).size);
});

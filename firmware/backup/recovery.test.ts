import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secondsOf, stationParts } from '../../test/support/station-parts.ts';
import { openAccessDatabase } from '../access/schema.ts';
import { isSound } from './database-copy.ts';
import { LastGoodCopies } from './last-good.ts';
import { noteCleanClose, noteDamage, recoverDatabases } from './recovery.ts';

const PAGE = 4096;

/** 500 moments, then perhaps a last good copy, then 500 more. */
async function closedStation(withCopy) {
  const hub = stationParts();
  const { dataFolder, porch } = hub;
  openAccessDatabase(dataFolder).close();
  recoverDatabases(dataFolder, () => {});
  for (const half of [0, 1]) {
    hub.history.db.transaction(() => {
      for (let n = half * 500; n < (half + 1) * 500; n++) hub.see(porch, `moment-${n}`, n * 10, n * 10 + 5);
    });
    hub.cover(porch, 0, (half + 1) * 5000);
    hub.recorder.flush();
    if (half > 0 || !withCopy) continue;
    const copies = new LastGoodCopies(dataFolder, hub.log, () => {});
    await copies.copyWhatIsDue();
    copies.close();
  }
  const pagesOf = (name) => hub.history.db.all(`SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf'`, name);
  const pages = {
    moments: pagesOf('moments').at(-3).pageno,
    shown: pagesOf('shown')[0].pageno,
    index: pagesOf('moments_by_start')[0].pageno,
  };
  hub.recorder.close();
  hub.history.close();
  noteCleanClose(dataFolder);
  return { dataFolder, pages, path: join(dataFolder, 'history.db') };
}

function spoil(path, page) {
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(PAGE, 0x5a), 0, PAGE, (page - 1) * PAGE);
  closeSync(file);
}

function recovered(dataFolder) {
  const troubles = [];
  recoverDatabases(dataFolder, (text) => troubles.push(text));
  const hub = stationParts(dataFolder);
  hub.time.nowMs += 20_000_000;
  const { coverage, moments } = secondsOf(hub, hub.porch);
  return { troubles, coverage, moments: moments.length };
}

test('a sound folder is left alone', async () => {
  const { dataFolder } = await closedStation(true);
  expect(recovered(dataFolder)).toEqual({ troubles: [], coverage: [[0, 10_000]], moments: 1000 });
});

test('damage beside the moments loses none, and the damaged file is kept', async () => {
  const { dataFolder, path, pages } = await closedStation(false);
  const { size } = statSync(path);
  spoil(path, pages.shown);
  const troubles = [expect.stringContaining('Every moment in it could be saved')];
  expect(recovered(dataFolder)).toEqual({ troubles, coverage: [[0, 10_000]], moments: 1000 });
  const kept = readdirSync(join(dataFolder, 'damaged')).find((name) => name.endsWith('.db'));
  expect(statSync(join(dataFolder, 'damaged', kept)).size).toBe(size);
});

test('where moments are lost, their time is no longer claimed as watched', async () => {
  const { dataFolder, path, pages } = await closedStation(true);
  spoil(path, pages.moments);
  const { troubles, coverage, moments } = recovered(dataFolder);
  expect(troubles).toEqual([expect.stringContaining('counts as a gap')]);
  expect(coverage).toEqual([[0, 5000]]);
  expect(moments).toBeGreaterThan(900);
  expect(moments).toBeLessThan(1000);
});

test.each([(path) => spoil(path, 1), (path) => truncateSync(path)])(
  'a ruined file gives way to the copy (%#)',
  async (ruin) => {
    const { dataFolder, path } = await closedStation(true);
    ruin(path);
    expect(recovered(dataFolder)).toMatchObject({ coverage: [[0, 5000]], moments: 500 });
  },
);

test('an index that would hide a moment from questions is mended, once it is known, even after a clean close', async () => {
  const { dataFolder, path, pages } = await closedStation(false);
  const bytes = readFileSync(path);
  bytes.write('parson', bytes.lastIndexOf('person', pages.index * PAGE - 1));
  writeFileSync(path, bytes);
  noteCleanClose(dataFolder);
  expect([isSound(path, { quick: true }), isSound(path)]).toEqual([true, false]);
  noteDamage(dataFolder);
  expect(recovered(dataFolder)).toMatchObject({ troubles: [expect.stringContaining('Every moment')], moments: 1000 });
});

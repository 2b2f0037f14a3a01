import { cpSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { eventually, startHome } from './home.ts';
import { keepLedger, randomFrom } from './ledger.ts';

const LONG = { timeout: 900_000 };

test('a link that flaps, and one that silently dies, lose no alert', LONG, async () => {
  const home = await startHome();
  const ledger = keepLedger(home);
  const random = randomFrom();
  for (let flap = 0; flap < 20; flap++) {
    await sleep(random(2000));
    home.wire.cut();
  }
  await home.working();
  home.wire.freeze();
  await eventually(async () => expect((await home.call('describeHealth')).link.online).toBe(false));
  await ledger.check();
});

test('a cloud restored from a backup revives no key, and learns the new ones', LONG, async () => {
  const home = await startHome();
  const ended = await home.call('createAgentKey', { name: 'Ended later' });
  const backup = scratchFolder();
  await home.cloud.stop();
  cpSync(home.cloudData, backup, { recursive: true });
  await home.startCloud();
  const ledger = keepLedger(home);
  await home.working();
  await home.call('turnOff', { device: ended.id });
  await sleep(15_000);

  await home.cloud.stop();
  rmSync(home.cloudData, { recursive: true });
  cpSync(backup, home.cloudData, { recursive: true });
  await home.startCloud();
  await expect(home.tool('list_cameras', {}, ended.key)).rejects.toThrow();
  await ledger.check();
  await expect(home.tool('list_cameras', {}, ended.key)).rejects.toMatchObject({ status: 401 });
});

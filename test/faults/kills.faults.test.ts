import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { watchful } from '../support/watchful.ts';
import { eventually, startHome } from './home.ts';
import { keepLedger, randomFrom } from './ledger.ts';

const KILLS = Number(process.env.WATCHFUL_KILLS ?? 200);

test(`${KILLS} kills at random instants lose nothing that was acknowledged`, { timeout: 3_600_000 }, async () => {
  const home = await startHome();
  const ledger = keepLedger(home);
  const random = randomFrom();
  const kills = [
    async function hub() {
      await home.hub.stop('SIGKILL');
      const fromMs = Date.now();
      await sleep(200);
      ledger.noteBlind(fromMs, Date.now());
      if (random(4) === 0) {
        const starting = watchful(['hub', '--data', home.data, '--port', '0']);
        await sleep(random(500));
        starting.kill('SIGKILL');
        await starting;
      }
      await home.startHub();
    },
    async function vision() {
      await eventually(() => process.kill(home.visionPid() ?? Number.NaN, 'SIGKILL'));
      ledger.noteBlind(Date.now() + 10, Date.now() + 60);
    },
    async function cloud() {
      await home.cloud.stop('SIGKILL');
      await home.startCloud();
    },
  ];
  for (let done = 0; done < KILLS; done++) {
    // Now and then the home gets fully back to work, so that there is something to lose.
    if (done % 10 === 0) await home.working();
    await sleep(random(3000));
    await kills[random(kills.length)]();
  }
  console.log(await ledger.check());
  expect((await home.call('describeHealth')).troubles).toEqual([]);
});

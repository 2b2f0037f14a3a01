import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { testCloud } from '../../test/support/cloud.ts';
import { newOwner } from '../../test/support/owner.ts';
import { freePort } from '../../test/support/sign-in.ts';
import { startSshd } from '../../test/support/sshd.ts';
import { connectForTerminals, setUpTerminals, terminalClient, terminalStation } from '../../test/support/terminal.ts';

const MiB = 1024 * 1024;

/** The least of a few readings, since SSH's window fills and drains. */
async function heldMiB() {
  setFlagsFromString('--expose-gc');
  const readings = [];
  while (readings.length < 5) {
    runInNewContext('gc()');
    await sleep(500);
    const { heapUsed, external } = process.memoryUsage();
    readings.push((heapUsed + external) / MiB);
  }
  return Math.min(...readings);
}

test('a minute of "yes" leaves the memory of hub and cloud flat, and ctrl:c then stops it', {
  timeout: 300_000,
}, async () => {
  const [cloud, station, sshd] = [
    await testCloud(),
    terminalStation(),
    await startSshd({ port: Number(await freePort()) }),
  ];
  const owner = await newOwner(cloud).pair(station);
  sshd.authorize(await setUpTerminals(station.call, sshd));
  const assistant = await terminalClient(cloud, await connectForTerminals(cloud, owner));
  onTestFinished(() => assistant.client.close().then(station.close).then(cloud.close).then(sshd.close));
  const sessionId = await assistant.open(owner);
  const printed = async () => (await assistant.tool('list_sessions')).sessions[0].endOffset;

  await assistant.run(sessionId, 'yes');
  await sleep(10_000);
  const [earlyMiB, earlyBytes] = [await heldMiB(), await printed()];
  await sleep(60_000);
  expect((await heldMiB()) - earlyMiB).toBeLessThan(4);
  expect((await printed()) - earlyBytes).toBeGreaterThan(12 * MiB);

  const { endOffset } = await assistant.tool('send_keys', { sessionId, keys: ['ctrl:c'] });
  await assistant.run(sessionId, 'echo $((6*7))');
  await assistant.readUntil(sessionId, '42\r', endOffset);
});

import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { median } from '../support/median.ts';
import { startRtspCamera } from '../support/rtsp-camera.ts';
import { repeated } from '../support/video-files.ts';
import { passersBy, startHome } from './home.ts';
import { keepLedger, randomFrom } from './ledger.ts';

const MINUTES = Number(process.env.WATCHFUL_SOAK_MINUTES ?? 60);

/** A process's share of Node's own pages changes with whatever else the machine runs, so it is left out. */
const ownMb = (pid) => /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1000;

test(`${MINUTES} minutes of cameras, agents and faults leave memory and descriptors flat`, {
  timeout: (MINUTES + 15) * 60_000,
}, async () => {
  const streams = { live: { file: await repeated(await passersBy(), 100) } };
  let camera = await startRtspCamera(streams);
  onTestFinished(() => camera.stop());
  const home = await startHome({ cameras: [`Yard=${camera.url('live')}`] });
  const ledger = keepLedger(home);
  const random = randomFrom();
  // None of these ends a process that is being measured.
  const faults = [
    () => home.wire.cut(),
    async function reboot() {
      await camera.stop();
      camera = await startRtspCamera(streams, { port: camera.port });
    },
    async function hang() {
      camera.hang();
      await sleep(15_000);
      camera.resume();
    },
  ];
  const pids = { hub: home.hub.pid, vision: home.visionPid(), cloud: home.cloud.pid };
  const samples = [];
  for (const endMs = Date.now() + MINUTES * 60_000; Date.now() < endMs; await faults[random(faults.length)]()) {
    await sleep(20_000);
    const costs = Object.entries(pids).flatMap(([name, pid]) => [
      [`${name} MB`, Math.round(ownMb(pid))],
      [`${name} descriptors`, readdirSync(`/proc/${pid}/fd`).length],
    ]);
    samples.push(Object.fromEntries(costs));
  }
  const quarter = (n, what) =>
    median(samples.slice((n * samples.length) / 4, ((n + 1) * samples.length) / 4).map((s) => s[what]));
  const quarters = Object.keys(samples[0]).map((what) => [what, [0, 1, 2, 3].map((n) => quarter(n, what))]);
  console.log(Object.fromEntries(quarters), await ledger.check());
  for (const [what, [, second, , last]] of quarters) expect(last, what).toBeLessThan(second * 1.1 + 5);
});

// Uses a home without pause, notes all that it acknowledges, and checks afterwards that none of that was lost.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { jsonLines, watchful } from '../support/watchful.ts';
import { eventually } from './home.ts';

/** Seeded, so that a failing order of faults can be run again with WATCHFUL_SEED. */
export function randomFrom(seed = Number(process.env.WATCHFUL_SEED ?? 1)) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * below);
  };
}

export async function recordsOf(data) {
  const records = jsonLines((await watchful(['export', '--data', data], { reject: true })).stdout);
  return Object.groupBy(records, ({ type }) => type);
}

export function keepLedger(home) {
  const [keys, ended, blind] = [[], [], []];
  const [moments, alerts] = [new Map(), new Set()];
  const sinceMs = Date.now();
  let [running, made] = [true, 0];

  const jobs = [
    async function changeKeys() {
      keys.push(await home.call('createAgentKey', { name: `Key ${made++}` }));
      if (keys.length < 4) return;
      // Until the reply comes, nobody knows whether the key is on or off.
      const oldest = keys.shift();
      await home.call('turnOff', { device: oldest.id });
      ended.push(oldest);
    },
    async function readMoments() {
      const found = await home.tool('find_moments', { subject: 'person', limit: 5 }, keys.at(-1)?.key);
      for (const moment of found.moments) moments.set(moment.id, moment);
    },
    async function readAlerts() {
      for (const { id } of (await home.call('recentAlerts', { limit: 5 })).alerts) alerts.add(id);
    },
  ];
  const loops = jobs.map(async (job) => {
    // A call that a fault interrupts was not acknowledged, so it promises nothing.
    while (running)
      await job().then(
        () => sleep(700),
        () => sleep(100),
      );
  });

  async function checkAccess() {
    const live = (await home.call('describeAccess')).devices.map(({ id }) => id);
    expect(live).toEqual(expect.arrayContaining(keys.map(({ id }) => id)));
    expect(ended.filter(({ id }) => live.includes(id))).toEqual([]);
    for (const { key } of keys) await eventually(() => home.tool('list_cameras', {}, key));
    for (const { key } of ended.slice(-20)) await expect(home.tool('list_cameras', {}, key)).rejects.toThrow();
  }

  async function checkHistory() {
    const stored = await recordsOf(home.data);
    const storedMoments = new Map(stored.moment.map((moment) => [moment.id, moment]));
    for (const { id, state, from } of moments.values()) {
      expect(storedMoments.get(id), `the ${state} moment from ${from}`).toBeDefined();
    }
    expect(stored.alert.map(({ id }) => id)).toEqual(expect.arrayContaining([...alerts]));
    for (const { fromMs, toMs } of blind) {
      const claimed = stored.coverage.filter(({ from, to }) => Date.parse(from) < toMs && Date.parse(to) > fromMs);
      expect(claimed, `blind from ${new Date(fromMs).toISOString()} for ${toMs - fromMs} ms`).toEqual([]);
    }
  }

  async function checkWebhook() {
    const listed = [];
    for (let page = { more: true }; page.more; listed.push(...page.alerts)) {
      page = await eventually(() => home.tool('list_alerts', { after: listed.at(-1)?.id ?? '0', limit: 200 }));
    }
    const due = listed.filter(({ ts, kind }) => ts * 1000 > sinceMs && kind === 'alert').map(({ ts }) => ts);
    await eventually(() => expect(home.posted().map(({ ts }) => ts)).toEqual(expect.arrayContaining(due)));
    return due.length;
  }

  return {
    /** No camera can have been watched between these times. */
    noteBlind: (fromMs, toMs) => blind.push({ fromMs, toMs }),
    async check() {
      await home.working();
      const posted = home.posted().length;
      await eventually(() => expect(home.posted().length, 'alerts go out again').toBeGreaterThan(posted));
      running = false;
      await Promise.all(loops);
      await checkAccess();
      await checkHistory();
      const counts = { keys: keys.length + ended.length, moments: moments.size, webhooks: await checkWebhook() };
      expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(0);
      return counts;
    },
  };
}

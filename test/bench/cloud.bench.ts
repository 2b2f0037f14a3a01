// What the cloud's process spends on a relayed call, and on 10,000 linked stations.
// WATCHFUL_BENCH_STATIONS sets another number.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Link } from '../../firmware/link/link.ts';
import { answerOf, grant, newIdentity, pairStation, rpc, silent, storageOf } from '../support/cloud.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startWatchful } from '../support/watchful.ts';

const STATIONS = Number(process.env.WATCHFUL_BENCH_STATIONS ?? 10_000);
const CALLERS = 16;
const CALLS = 10_000;
/** Few enough to be remembered between calls, and enough that none meets its rate limit. */
const BUSY_CONNECTIONS = Math.min(STATIONS, 500);

const ASK = JSON.stringify(
  rpc('tools/call', { name: 'ask', arguments: { question: 'Has anyone been at the door today?' } }),
);
const moment = {
  id: 'm1',
  camera: 'Porch',
  label: 'person',
  from: '2026-06-01T11:00:00Z',
  to: '2026-06-01T11:01:00Z',
  state: 'ended',
};
const link = 'https://cameras.example.com/app/v/3f9a1c07be52?t=1780311600&cam=c1';
const ANSWER = answerOf(
  `Nobody is there.\nThe last person left at 7:01 AM.\nI looked at Porch from midnight until now.\n${link}`,
  {
    moments: [{ ...moment, picture_available: true, clip_available: true, link }],
  },
);

function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}
const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

async function microsecondsPerCall({ pid, url }, tokens, calls) {
  const agent = new Agent({ keepAlive: true });
  const before = cpuSeconds(pid);
  let sent = 0;
  async function caller() {
    while (sent < calls) {
      const authorization = `Bearer ${tokens[sent++ % tokens.length]}`;
      const headers = {
        authorization,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      };
      const [response] = await once(request(`${url}/mcp`, { method: 'POST', agent, headers }).end(ASK), 'response');
      const body = await text(response);
      if (!body.includes('Nobody is there.')) throw new Error(`A call failed: ${body}`);
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, caller));
  agent.destroy();
  return ((cpuSeconds(pid) - before) / calls) * 1e6;
}

async function warmedUp(server, tokens) {
  await microsecondsPerCall(server, tokens, CALLS);
  return microsecondsPerCall(server, tokens, CALLS);
}

async function baseline() {
  const child = fork(join(import.meta.dirname, 'cloud-baseline.ts'));
  const [port] = await once(child, 'message');
  return warmedUp({ pid: child.pid, url: `http://127.0.0.1:${port}` }, ['none']).finally(() => child.kill());
}

/** Each has an account and one connection, and the hub's own link with its own waits between dials. */
async function pairedStations(dataFolder) {
  const parts = await storageOf({ dataFolder });
  const outbox = { pending: () => [], on() {}, off() {} };
  const stations = await parts.db.transaction().execute(async (db) => {
    const made = [];
    while (made.length < STATIONS) {
      const identity = newIdentity();
      const station = { id: identity.id, account: identity.id, devices: [] };
      await pairStation({ db }, station.id, station.account);
      const { token } = await grant({ ...parts, db }, [station]);
      const state = {
        pairing: `p${station.id}`,
        tombstones: [],
        pausedMs: 0,
        resumedMs: 0,
        passkeys: [],
        connections: station.devices,
      };
      const own = {
        station: () => ({ name: 'Home', timezone: 'America/New_York' }),
        accessHandlers: { mergeAccess: () => state },
      };
      made.push({
        token,
        link: new Link({
          ...own,
          isPaired: () => true,
          identity,
          outbox,
          door: async () => ANSWER,
          clock: Date.now,
          log: silent,
        }),
      });
    }
    return made;
  });
  await parts.db.destroy();
  return stations;
}

async function untilAllOnline(stations) {
  const deadlineMs = performance.now() + 600_000;
  while (!stations.every(({ link }) => link.online)) {
    if (performance.now() > deadlineMs) throw new Error('Some stations were not linked within ten minutes.');
    await sleep(200);
  }
}

export async function run(report) {
  const data = scratchFolder();
  const start = (port) => startWatchful(['cloud', '--data', data, '--port', port]);
  const stations = await pairedStations(join(data, 'cloud'));
  const tokens = stations.map(({ token }) => token);
  const stockUs = await baseline();
  let cloud = await start('0');
  try {
    const url = cloud.ready.local;
    const busy = stations.slice(0, BUSY_CONNECTIONS);
    for (const { link } of busy) link.dial(url);
    await untilAllOnline(busy);
    const relayedUs = await warmedUp({ ...cloud, url }, tokens.slice(0, BUSY_CONNECTIONS));
    report.figure('SDK’s stock stateless server, trivial tool', stockUs, 'µs of CPU a call');
    report.figure('Relayed call', relayedUs, 'µs of CPU a call');
    report.target('Relayed call against the stock server', relayedUs / stockUs, { atMost: 0.5 });

    for (const { link } of stations) link.dial(url);
    await untilAllOnline(stations);
    const strangers = tokens.slice(BUSY_CONNECTIONS);
    if (strangers.length > 0) {
      const firstUs = await microsecondsPerCall({ ...cloud, url }, strangers, strangers.length);
      report.figure('A connection’s first call in 15 s, against the stock server', firstUs / stockUs, '×');
    }
    const peakMb = megabytes(cloud.pid, 'VmHWM');

    const restartMs = performance.now();
    await cloud.stop();
    cloud = await start(new URL(url).port);
    await untilAllOnline(stations);
    report.target(`${STATIONS} stations back after a restart`, (performance.now() - restartMs) / 1000, {
      atMost: 120,
      unit: 's',
    });
    const returnedS = cpuSeconds(cloud.pid);
    report.figure('CPU for their return', returnedS, 's');
    await sleep(30_000);
    report.figure('CPU while they idle', (cpuSeconds(cloud.pid) - returnedS) / 0.3, '% of a core');
    report.figure('Resident memory while they idle', megabytes(cloud.pid, 'VmRSS'), 'MB');
    report.target('Peak resident memory', Math.max(peakMb, megabytes(cloud.pid, 'VmHWM')), { atMost: 500, unit: 'MB' });
  } finally {
    for (const { link } of stations) link.close();
    await cloud.stop();
  }
}

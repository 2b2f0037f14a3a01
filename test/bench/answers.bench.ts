// What a question costs as the history grows, through the cloud, and for the owner while assistants poll.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { runJob } from '../../firmware/answers/job.ts';
import { LIMITS } from '../../firmware/protocol/limits.ts';
import { answeringHome, CAMERAS, HOUR } from '../support/answering.ts';
import { median } from '../support/median.ts';
import { startStation } from '../support/running-station.ts';

/** A million moments fill 360 days, just within what is kept by default. */
const APART_MS = 31_000;
const EVERYDAY = [
  'Is anyone home?',
  'Is anyone in the kitchen?',
  'Has anyone been at the door today?',
  'When did the dog last go out?',
  'How many people came in yesterday?',
  'Where are my keys?',
  'Did anyone fall today?',
  'Is any camera down?',
];
const HEAVIER = [
  'What happened yesterday?',
  'What was the busiest hour yesterday?',
  'How long was the dog out yesterday?',
];
/** This one reads the whole history. */
const WHOLE = 'How many people came in in the last 400 days?';
const ASSISTANTS = 10;

/** Every camera has a five-minute gap each day, and is watching now. */
function homeWith(moments, nowMs) {
  const home = answeringHome({ untilHour: 0 });
  const { db } = home.history;
  const startMs = nowMs - moments * APART_MS;
  const kinds = [
    ...CAMERAS.map(({ id }) => [id, 'person', '', null]),
    ...['in', 'out'].flatMap((way) => [
      ['door', 'person', '', way],
      ['door', 'dog', 'Rex', way],
    ]),
    ['kitchen', 'dog', 'Rex', null],
    ['hall', 'cat', 'Mochi', null],
    ['hall', 'thing', 'keys', null],
    ['drive', 'car', '', null],
  ];
  db.transaction(() => {
    db.run(
      `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1)
       INSERT INTO moments SELECT printf('%036d', i), ?4 ->> at ->> 0, ?4 ->> at ->> 1, ?4 ->> at ->> 2, ms, ms + 5000 + i % 7 * 9000,
         ?4 ->> at ->> 3, 'ended', NULL, NULL
       FROM (SELECT i, CAST((?1 - i) % ?5 AS INTEGER) AS at, CAST(?2 + i * ?3 AS INTEGER) AS ms FROM n)`,
      ...[moments, startMs, APART_MS, JSON.stringify(kinds), kinds.length],
    );
    for (const { id } of CAMERAS) {
      for (let toMs = nowMs + 12 * HOUR; toMs > startMs; toMs -= 24 * HOUR) {
        home.history.addCoverage(id, { fromMs: Math.max(startMs, toMs - 24 * HOUR + 300_000), toMs });
      }
    }
  });
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  return home;
}

function checked(answer, question) {
  if (!['seen', 'not_seen'].includes(answer?.verdict)) throw new Error(`"${question}" got ${JSON.stringify(answer)}`);
}

async function timed(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Takes the ways in turn, so that a busy machine slows them alike. Returns one time for each. */
async function sideBySide(ways, rounds, pick = median) {
  const times = ways.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, way] of ways.entries()) times[i].push(await timed(way));
  }
  return times.map((each) => pick(each));
}

/** In one process the work is the same each time, so all above the least is the machine's noise. */
const least = (values) => Math.min(...values);

async function growth(report, homes, asOfMs) {
  const ratios = [];
  const asking =
    (question) =>
    ({ history }) =>
    () =>
      checked(runJob({ asked: { question }, cameras: 'all', asOfMs, appUrl: '' }, history.db).answer, question);
  for (const question of [...EVERYDAY, ...HEAVIER]) {
    const [smallMs, largeMs] = await sideBySide(homes.map(asking(question)), 100, least);
    report.figure(`${question} (a million moments)`, largeMs, 'ms');
    ratios.push(largeMs / smallMs);
  }
  report.target('The worst of these against ten thousand moments', Math.max(...ratios), { atMost: 2 });
  report.figure(WHOLE, (await sideBySide([asking(WHOLE)(homes[1])], 5))[0], 'ms');
}

function mcpClient(url, keys) {
  const agent = new Agent({ keepAlive: true });
  let calls = 0;
  async function call(method, params) {
    const headers = { authorization: `Bearer ${keys[calls++ % keys.length]}`, 'content-type': 'application/json' };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const [response] = await once(request(url, { method: 'POST', agent, headers }).end(body), 'response');
    const reply = await text(response);
    if (response.statusCode !== 200) throw new Error(reply);
    return JSON.parse(reply).result;
  }
  return {
    ping: () => call('ping'),
    ask: async (question) =>
      checked((await call('tools/call', { name: 'ask', arguments: { question } })).structuredContent, question),
  };
}

async function throughCloud(report, station, keys) {
  const { ask, ping } = mcpClient(station.ready.mcp, keys);
  const megabytes = () => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${station.pid}/status`, 'utf8'))[1]) / 1000;
  await ping();
  const idleMb = megabytes();
  report.figure('An assistant’s first question, which starts the thread', await timed(() => ask(EVERYDAY[0])), 'ms');
  report.figure('Memory that this adds', megabytes() - idleMb, 'MB');
  const ways = EVERYDAY.flatMap((question) => [ping, () => ask(question)]);
  await sideBySide(ways, 100);
  const times = await sideBySide(ways, 100);
  const [pings, asks] = [0, 1].map((side) => times.filter((_, i) => i % 2 === side));
  report.figure('MCP ping', median(pings), 'ms');
  report.figure('Everyday question through the cloud', median(asks), 'ms');
  report.figure('The slowest of them', Math.max(...asks), 'ms');
  report.target('Everyday question against ping', median(asks) / median(pings), { atMost: 3 });
}

async function ownerAmongAssistants(report, station, keys) {
  const owner = await station.signIn();
  const questions = [...EVERYDAY, ...HEAVIER, WHOLE];
  const clients = keys.map((key) => mcpClient(station.ready.mcp, [key]));
  const everyMs = 60_000 / LIMITS.callsPerMinute;
  async function ownerTimes(rounds) {
    const times = [];
    for (let round = 0; round < rounds; round++) {
      await sleep(17);
      times.push(await timed(async () => checked(await owner('ask', { question: EVERYDAY[2] }), 'the owner’s')));
    }
    return times;
  }
  await ownerTimes(100);
  const [alone, among] = [[], []];
  for (let round = 0; round < 4; round++) {
    alone.push(...(await ownerTimes(100)));
    let polling = true;
    const polls = clients.map(async ({ ask }, i) => {
      await sleep((i * everyMs) / clients.length);
      for (let n = i; polling; n++) await Promise.all([ask(questions[n % questions.length]), sleep(everyMs)]);
    });
    among.push(...(await ownerTimes(100)));
    polling = false;
    await Promise.all(polls);
  }
  report.figure('The owner’s question at the console', median(alone), 'ms');
  report.target(`The same while ${ASSISTANTS} assistants poll at their limit`, median(among) / median(alone), {
    atMost: 1.5,
  });
}

export async function run(report) {
  const nowMs = Date.now();
  const homes = [10_000, 1_000_000].map((moments) => homeWith(moments, nowMs));
  await growth(report, homes, nowMs);
  for (const { history } of homes) history.close();

  const station = await startStation(['--no-demo'], homes[1].dataFolder);
  try {
    const keys = [];
    while (keys.length < 90) keys.push(await station.newKey(`Assistant ${keys.length}`));
    await throughCloud(report, station, keys.slice(ASSISTANTS));
    await ownerAmongAssistants(report, station, keys.slice(0, ASSISTANTS));
  } finally {
    await station.stop();
  }
}

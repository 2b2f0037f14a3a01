// `watchful cloud` as an operator runs it: alone on SQLite, and as replicas on PostgreSQL and NATS.
import { randomBytes } from 'node:crypto';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { alertReceiver } from './support/alert-receiver.ts';
import { balancer } from './support/balancer.ts';
import {
  answerOf,
  browserOf,
  callTool,
  grant,
  PATIENCE,
  postMcp,
  rpc,
  storageOf,
  testCloud,
  testStation,
} from './support/cloud.ts';
import { startNats, startPostgres } from './support/cloud-servers.ts';
import { scratchFolder } from './support/scratch.ts';
import { startWatchful, watchful } from './support/watchful.ts';

const SECRET = randomBytes(32).toString('hex');
const UNSET = { DATABASE_URL: '', NATS_URL: '', WATCHFUL_SECRET: '' };
const [receiver, postgres] = await Promise.all([alertReceiver(), startPostgres()]);
let nats = await startNats();
afterAll(() => Promise.all([receiver.close(), postgres.close(), nats.close()]));
const authority = join(scratchFolder(), 'receiver.pem');
writeFileSync(authority, receiver.cert);
const REPLICA = { DATABASE_URL: postgres.url, NATS_URL: nats.url, WATCHFUL_SECRET: SECRET };

async function cloudProcess(settings = {}, data = scratchFolder()) {
  const env = { ...UNSET, ...settings, NODE_EXTRA_CA_CERTS: authority, WATCHFUL_DEBUG: '1' };
  const running = await startWatchful(['cloud', '--data', data, '--port', '0', '--allow-address', '127.0.0.1'], {
    env,
  });
  const parts = await storageOf({
    dataFolder: join(data, 'cloud'),
    databaseUrl: env.DATABASE_URL,
    secret: env.WATCHFUL_SECRET,
  });
  onTestFinished(() => Promise.all([running.stop('SIGKILL'), parts.db.destroy()]));
  return { ...running, data, parts, localUrl: running.ready.local, publicUrl: running.ready.url };
}

async function linked(cloud) {
  const line = await balancer(cloud.localUrl);
  const station = await testStation(cloud, { url: line.url });
  onTestFinished(() => [station.link.close(), line.close()]);
  return { line, station, connection: await grant(cloud.parts, [station]) };
}

const settled = ({ outbox }) => vi.waitFor(() => expect(outbox.pending()).toEqual([]), PATIENCE);
const ask = (cloud, connection) => callTool(cloud, connection, 'ask', { question: 'Anyone?' });

/** Uses every path through the cloud. Returns all that must not stay in it. */
async function fullRun(front, holder) {
  const { station, connection } = await linked(holder);
  const [jpeg, clip] = [randomBytes(20_000), randomBytes(3_000_000)];
  const moment = { moment: 'm1', camera: 'Porch', at: '2026-06-01T12:00:00Z' };
  station.script.ask = () => answerOf('private-answer', { pictures: [{ ...moment, jpeg }] });
  station.script.getClip = ({ range: { start, bytes } }) => ({
    ...moment,
    mp4: clip.subarray(start, start + bytes),
    size: clip.length,
  });
  station.script.findMoments = () => ({ text: 'private-answer' });
  const call = (name, args) => callTool(front, connection, name, args);
  expect((await call('ask', { question: 'private-question' })).content[2].data).toBe(jpeg.toString('base64'));
  expect((await call('find_moments', { subject: 'private-question' })).isError).toBe(true);
  await postMcp(front, connection, '{"private-question"');
  const { url } = (await call('get_clip', { moment: 'm1' })).structuredContent;
  expect(clip.equals(await (await fetch(url)).bytes())).toBe(true);

  const [hook, phone] = [`/${station.id}/private-hook`, receiver.phone(`/${station.id}/private-phone`)];
  receiver.answers[hook] = () => 500;
  const { secret } = (await call('subscribe_alerts', { url: receiver.url(hook) })).structuredContent;
  const owner = await browserOf(front, station.account);
  const invitation = (await owner('POST', '/api/push/invitations', { name: 'Carer' })).link.split('#')[1];
  const { token } = await owner('POST', '/api/push/join', { invitation, subscription: phone.subscription });
  station.raise('private-headline', 'fall');
  await settled(station);
  const [{ acknowledge }] = phone.messages();
  await owner('POST', '/api/push/acknowledge', { token: acknowledge });
  expect([receiver.at(hook).length, station.acknowledged]).toEqual([2, ['private-headline']]);
  const media = [jpeg, clip].flatMap((bytes) => ['latin1', 'base64', 'hex'].map((form) => bytes.toString(form, 0, 30)));
  const tokens = [
    connection.token,
    secret,
    invitation,
    token,
    acknowledge,
    phone.subscription.keys.auth,
    url.split('/').at(-1),
  ];
  return ['private-', 'station-key-', ...tokens, ...media];
}

function expectNone(secrets, stored) {
  expect(stored).toContain('Maple Street');
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
}

describe('alone', () => {
  test('its folder and its log hold no question, answer, picture or token', async () => {
    const cloud = await cloudProcess();
    const secrets = await fullRun(cloud, cloud);
    const files = globSync(join(cloud.data, 'cloud', '*')).map((path) => readFileSync(path, 'latin1'));
    expectNone(secrets, files.join() + cloud.log());
  });

  test('told to stop, it finishes the calls under way, and its stations return after the restart', async () => {
    const cloud = await cloudProcess();
    const { line, station, connection } = await linked(cloud);
    let stopped = null;
    station.script.ask = async () => {
      stopped ??= cloud.stop();
      await vi.waitFor(() => expect(fetch(`${cloud.localUrl}/readyz`)).rejects.toThrow(), PATIENCE);
      return answerOf('In time.');
    };
    expect((await ask(cloud, connection)).text).toBe('In time.');
    expect((await stopped).exitCode).toBe(0);
    station.script.ask = () => answerOf('Back.');
    const restarted = await cloudProcess({}, cloud.data);
    expect((await ask(restarted, connection)).text).toContain('offline since');
    line.target = restarted.localUrl;
    await vi.waitFor(async () => expect((await ask(restarted, connection)).text).toBe('Back.'), {
      ...PATIENCE,
      interval: 600,
    });
  });

  test('a wrong setting gets one line that names it', async () => {
    const running = await cloudProcess();
    const used = scratchFolder();
    await (await testCloud({ dataFolder: join(used, 'cloud') })).close();
    const cases = [
      [['--data', running.data], {}, 'already running'],
      [['--port', new URL(running.localUrl).port], {}, 'is in use'],
      [['--public-url', 'http://cameras.example'], {}, 'must be https'],
      [['--data', used], { WATCHFUL_SECRET: SECRET }, 'another secret'],
      [[], { DATABASE_URL: postgres.url }, 'set WATCHFUL_SECRET'],
      [[], { ...REPLICA, DATABASE_URL: postgres.url.replace('watchful@', 'nobody:hunter2@') }, 'Check DATABASE_URL'],
      [[], { ...REPLICA, NATS_URL: nats.url.replace('token', 'hunter2') }, 'Check NATS_URL'],
      [[], { NATS_URL: nats.url }, 'Set DATABASE_URL'],
    ];
    for (const [args, env, cause] of cases) {
      const { exitCode, stderr } = await watchful(['cloud', '--data', scratchFolder(), '--port', '0', ...args], {
        env: { ...UNSET, ...env },
        timeout: 60_000,
      });
      expect([exitCode, stderr.split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
      expect(stderr).not.toContain('hunter2');
    }
  });
});

describe('as replicas', () => {
  const twoReplicas = () => Promise.all([cloudProcess(REPLICA), cloudProcess(REPLICA)]);

  test('any takes any call, they share one rate limit, and PostgreSQL holds nothing private', async () => {
    const [front, holder] = await twoReplicas();
    expectNone(await fullRun(front, holder), (await postgres.dump()) + front.log() + holder.log());

    const { station, connection } = await linked(holder);
    const pings = async (cloud, caller) => (await postMcp(cloud, caller, Array(50).fill(rpc('ping')))).status;
    await vi.waitFor(async () => {
      const fresh = await grant(holder.parts, [station]);
      await pings(holder, fresh);
      await sleep(500);
      expect(await pings(front, fresh)).toBe(429);
    }, PATIENCE);
    expect(await pings(front, connection)).toBe(200);
    await station.turnOff(connection);
    await vi.waitFor(async () => expect(await pings(front, connection)).toBe(401), PATIENCE);
  });

  test('killing one in the middle of deliveries loses no alert', async () => {
    const [survivor, doomed] = await twoReplicas();
    const { line, station, connection } = await linked(doomed);
    await callTool(survivor, connection, 'subscribe_alerts', { url: receiver.url('/killed') });
    const accepted = new Set();
    receiver.answers['/killed'] = async ({ body }) => {
      if (accepted.size < 5 || line.target === survivor.localUrl) return void accepted.add(JSON.parse(body).headline);
      await doomed.stop('SIGKILL');
      line.target = survivor.localUrl;
      return 500;
    };
    const raised = Array.from({ length: 30 }, (_, index) => `alert ${index}`);
    for (const headline of raised) station.raise(headline);
    await settled(station);
    expect([accepted, line.target]).toEqual([new Set(raised), survivor.localUrl]);
    expect((await ask(survivor, connection)).text).toBe('All is well at Maple Street.');
  });

  test('a station that went down with its replica is announced by one survivor', async () => {
    const doomed = await cloudProcess(REPLICA);
    const { station, connection } = await linked(doomed);
    await callTool(doomed, connection, 'subscribe_alerts', { url: receiver.url('/outage') });
    await doomed.stop('SIGKILL');
    const options = {
      databaseUrl: postgres.url,
      natsUrl: nats.url,
      secret: SECRET,
      guard: receiver.guard,
      offlineAfterMs: 1000,
    };
    await doomed.parts.db
      .updateTable('replicas')
      .set({ seen_ms: Date.now() - 60_000 })
      .execute();
    const survivors = await Promise.all([testCloud(options), testCloud(options)]);
    onTestFinished(() => Promise.all(survivors.map(({ close }) => close())));
    await vi.waitFor(() => expect(receiver.at('/outage')).not.toEqual([]), PATIENCE);
    expect((await ask(survivors[0], connection)).text).toContain('offline since');
    await station.dial(survivors[1].localUrl);
    await vi.waitFor(
      () => expect(receiver.alerts('/outage').map(({ kind }) => kind)).toEqual(['station_offline', 'recovered']),
      PATIENCE,
    );
  });

  test('without NATS a replica is not ready, and it recovers by itself', async () => {
    const [front, holder] = await twoReplicas();
    const { connection } = await linked(holder);
    const readiness = (status) =>
      vi.waitFor(async () => expect((await fetch(`${front.localUrl}/readyz`)).status).toBe(status), PATIENCE);
    await nats.close();
    await readiness(503);
    expect([(await ask(front, connection)).isError, (await ask(holder, connection)).isError]).toEqual([
      true,
      undefined,
    ]);
    nats = await startNats(nats.port);
    await readiness(200);
    await vi.waitFor(async () => expect((await ask(front, connection)).isError).toBeUndefined(), {
      ...PATIENCE,
      interval: 600,
    });
  });
});

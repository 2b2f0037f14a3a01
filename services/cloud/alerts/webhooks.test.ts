import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { alertReceiver, stubResolver } from '../../../test/support/alert-receiver.ts';
import { balancer } from '../../../test/support/balancer.ts';
import { callTool, grant, PATIENCE, testCloud, testStation } from '../../../test/support/cloud.ts';
import { webhookSummaries } from './webhook-store.ts';

const receiver = await alertReceiver();
afterAll(receiver.close);

async function subscribed(paths, options = {}) {
  const cloud = await testCloud({ guard: receiver.guard, ...options });
  const line = await balancer(cloud.localUrl);
  const station = await testStation(cloud, { url: line.url });
  onTestFinished(() => [station.link.close(), line.close(), cloud.close()][2]);
  const connection = await grant(cloud.parts, [station], { level: 'ask' });
  const call = (name, url?) => callTool(cloud, connection, name, { url });
  const secrets = [];
  for (const path of paths) secrets.push((await call('subscribe_alerts', receiver.url(path))).structuredContent.secret);
  const settled = () => vi.waitFor(() => expect(station.outbox.pending()).toEqual([]), PATIENCE);
  return {
    cloud,
    line,
    station,
    connection,
    call,
    secrets,
    settled,
    summaries: () => webhookSummaries(cloud.parts.db, connection.id),
  };
}
const headlines = (path) => receiver.alerts(path).map(({ headline }) => headline);
const arrived = (path, count) =>
  vi.waitFor(() => expect(receiver.at(path).length).toBeGreaterThanOrEqual(count), PATIENCE);

test('the manual’s Python accepts a real post, and refuses an altered or old one', async () => {
  const { station, secrets, settled, summaries } = await subscribed(['/signed?token=abc']);
  station.raise('Zoë fell 🚑', 'fall');
  await settled();
  expect(receiver.alerts('/signed?token=abc')).toMatchObject([
    {
      type: 'watchful.alert',
      id: `${station.id}:1`,
      camera: 'Porch',
      kind: 'fall',
      severity: 'urgent',
      connection: 'Helper',
    },
  ]);
  expect(await summaries()).toEqual([{ host: `127.0.0.1:${receiver.port}`, lastSentMs: expect.any(Number) }]);
  expect(JSON.stringify(station.asked)).not.toContain('token=abc');

  const [{ headers, body }] = receiver.at('/signed?token=abc');
  const [, manual] = /```python\n(.*?)```/s.exec(
    readFileSync(new URL('../../../docs/webhooks.md', import.meta.url), 'utf8'),
  );
  const check = `${manual}
import sys
body, args = sys.stdin.buffer.read(), sys.argv[1:]
print(is_genuine(*args, body), is_genuine(*args, body + b" "), end=" ")
time.time = lambda: int(args[1]) + 301
print(is_genuine(*args, body))`;
  const args = [secrets[0], headers['x-watchful-timestamp'], headers['x-watchful-signature']];
  expect((await execa('python3', ['-c', check, ...args], { input: body })).stdout).toBe('True False False');
});

test('a connection has five addresses, and each keeps its secret', async () => {
  const { call, secrets } = await subscribed(['/1', '/2', '/3', '/4', '/5', '/1#again']);
  expect([new Set(secrets).size, secrets[5]]).toEqual([5, secrets[0]]);
  expect((await call('subscribe_alerts', receiver.url('/6'))).text).toContain('may have 5 webhooks');
  expect((await call('unsubscribe_alerts', receiver.url('/6'))).isError).toBe(true);
  await call('unsubscribe_alerts', ` ${receiver.url('/2').replace('https', 'HTTPS')} `);
  expect((await call('subscribe_alerts', receiver.url('/6'))).isError).toBeUndefined();
  expect((await call('unsubscribe_alerts')).structuredContent).toEqual({ removed: 5 });
});

test('an address must be public when it is given, and again when it is used', async () => {
  const names = { 'inside.test': '127.0.0.1' };
  const { station, call, settled, summaries } = await subscribed([], {
    guard: { ca: receiver.cert, lookup: stubResolver(names) },
  });
  const at = (host) => `https://${host}:${receiver.port}/guarded`;
  for (const host of ['127.0.0.1', '2130706433', '[::1]', '[::ffff:127.0.0.1]', 'inside.test']) {
    expect((await call('subscribe_alerts', at(host))).text).toContain('is not a public address');
  }
  for (const url of ['http://later.test/', 'later.test'])
    expect((await call('subscribe_alerts', url)).text).toContain('https address');
  expect((await call('subscribe_alerts', at('later.test'))).text).toContain('could not be found');
  names['later.test'] = '127.0.0.1';
  station.raise('Someone');
  await settled();
  expect([receiver.at('/guarded'), await summaries()]).toMatchObject([
    [],
    [{ lastFailure: 'later.test is not a public address.' }],
  ]);
});

test('a failure is tried once more, and a redirect is not followed', async () => {
  const { station, settled, summaries } = await subscribed(['/flaky', '/moved']);
  receiver.answers['/flaky'] = () => (receiver.at('/flaky').length === 1 ? 500 : 200);
  receiver.answers['/moved'] = () => 307;
  station.raise('Someone');
  await settled();
  expect(['/flaky', '/moved', '/redirected'].map((path) => receiver.at(path).length)).toEqual([2, 2, 0]);
  expect((await summaries()).map(({ lastFailure }) => lastFailure)).toEqual([
    undefined,
    'It answered with status 307.',
  ]);
});

test.each(['turnOff', 'pause'])('%s stops the second try', async (control) => {
  const { station, connection, settled } = await subscribed([`/${control}`]);
  receiver.answers[`/${control}`] = () => station[control](connection).then(() => 500);
  station.raise('Someone');
  await settled();
  expect(headlines(`/${control}`)).toEqual(['Someone']);
});

test('a receiver that hangs holds up no other, and the hub keeps an alert until every attempt has ended', async () => {
  const { station, settled } = await subscribed(['/hangs', '/quick']);
  const hanging = Promise.withResolvers();
  receiver.answers['/hangs'] = () => hanging.promise;
  for (const headline of ['one', 'two', 'three']) station.raise(headline);
  await arrived('/quick', 3);
  expect(new Set(headlines('/quick'))).toEqual(new Set(['one', 'two', 'three']));
  expect(station.outbox.pending().length).toBeGreaterThanOrEqual(3);
  hanging.resolve(200);
  await settled();
});

test('a cut link loses no alert, and repeats none', async () => {
  const { station, line, settled } = await subscribed(['/cut']);
  receiver.answers['/cut'] = () => void (receiver.at('/cut').length % 10 === 1 && line.cut());
  const raised = Array.from({ length: 25 }, (_, index) => `alert ${index}`);
  for (const headline of raised) station.raise(headline);
  await settled();
  expect(headlines('/cut').sort()).toEqual(raised.sort());
});

test('a station that stays away is announced once, and so is its return', async () => {
  const { cloud, station, settled } = await subscribed(['/outage'], { offlineAfterMs: 500 });
  station.link.close();
  await arrived('/outage', 1);
  station.raise('While away');
  await station.dial(cloud.localUrl);
  await arrived('/outage', 3);
  await settled();
  const [offline, ...later] = receiver.alerts('/outage');
  expect(offline).toMatchObject({ kind: 'station_offline', headline: 'Maple Street is offline', connection: 'Helper' });
  expect(later.map(({ kind }) => kind).sort()).toEqual(['door', 'recovered']);
  const caughtUp = station.outbox.list(station.devices[0], Number(offline.id.split(':')[1]), 50);
  expect(caughtUp.alerts.map(({ kind }) => kind)).toEqual(['door', 'station_offline', 'recovered']);
});

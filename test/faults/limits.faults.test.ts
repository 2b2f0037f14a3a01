// Every limit is passed by far, on one real station whose heap is capped.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { family } from '../bench/video/processes.ts';
import { postMcp, rpc } from '../support/cloud.ts';
import { connectClient, publish } from '../support/mqtt-hub.ts';
import { startStation } from '../support/running-station.ts';
import { freePort } from '../support/sign-in.ts';
import { eventually } from './home.ts';

const MiB = 1024 * 1024;
const PEAK_MB_OF_A_PROCESS = 400;
let station: Awaited<ReturnType<typeof startStation>>;
let pids: number[];

beforeAll(async () => {
  const env = { NODE_OPTIONS: '--max-old-space-size=160' };
  station = await startStation(['--no-demo', '--allow-address', '127.0.0.1'], undefined, { env });
  await station.call('addCamera', { name: 'Hall', source: `rtsp://127.0.0.1:${await freePort()}/`, check: false });
  pids = await eventually(() => (family(station.pid).length > 1 ? family(station.pid) : expect.unreachable()));
});
afterAll(() => station.stop());
afterEach(() => {
  for (const pid of pids) {
    const peakKb = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
    expect(peakKb / 1000).toBeLessThan(PEAK_MB_OF_A_PROCESS);
  }
});

const post = (token, body) => postMcp({ localUrl: station.origin }, { token }, body);
const gigabyte = () => Readable.from(Array(1024).fill(Buffer.alloc(MiB, 32)));

/** How many times `add` works, and why it then does not. */
async function untilRefused(add) {
  for (let made = 0; made < 1000; made++) {
    const refusal = await add(made).then(
      () => undefined,
      ({ message }) => message,
    );
    if (refusal) return [made, refusal];
  }
}

async function toolOrThrow(key, name, input) {
  const { isError, content } = await station.tool(key, name, input);
  if (isError) throw new Error(content[0].text);
}

test('a question, a batch and a burst', async () => {
  const key = await station.newKey('Talker');
  await toolOrThrow(key, 'ask', { question: 'is it '.repeat(666) });
  await expect(toolOrThrow(key, 'ask', { question: 'a'.repeat(900_000) })).rejects.toThrow('4,000 characters');
  expect(await (await post(key, Array(10_000).fill(rpc('ping')))).text()).toContain('50 calls');
  const replies = await Promise.all(Array.from({ length: 500 }, () => post(key, rpc('ping'))));
  const refused = replies.filter(({ status, headers }) => status === 429 && headers.has('retry-after'));
  expect(refused.length).toBeGreaterThan(350);
});

test.each(['/mcp', '/oauth/register', '/oauth/token', '/api/push/join'])('a body without end at %s', async (path) => {
  const headers = { authorization: `Bearer ${await station.newKey(path)}`, 'content-type': 'application/json' };
  const call = request(station.origin + path, { method: 'POST', headers });
  const status = once(call, 'response').then(
    ([{ statusCode }]) => statusCode,
    ({ code }) => code,
  );
  const sending = pipeline(gigabyte(), call).catch(() => {});
  expect([400, 413, 'EPIPE', 'ECONNRESET']).toContain(await status);
  call.destroy();
  await sending;
});

test('webhooks', async () => {
  const key = await station.newKey('Listener');
  const subscribe = (n) =>
    toolOrThrow(key, 'subscribe_alerts', { url: `https://127.0.0.1:${new URL(station.origin).port}/${n}` });
  expect(await untilRefused(subscribe)).toEqual([5, expect.stringContaining('5')]);
  await station.call('turnOff', { device: 'Listener' });
});

test('MQTT packets and a picture', async () => {
  const { login, camera } = await station.call('addMqttCamera', { name: 'Shed', firmware: 'yi-hack', plain: true });
  const stranger = connect(login.port, login.host);
  stranger.write(Buffer.from([0x10, 0xff, 0xff, 0xff, 0x7f]));
  await expect(pipeline(gigabyte(), stranger)).rejects.toThrow();

  const client = await connectClient(login);
  client.on('error', () => {}).publish('yicam/motion_detection_image', Buffer.alloc(200 * MiB));
  await new Promise((resolve) => client.once('close', resolve));

  const huge = await sharp({ create: { width: 12_000, height: 12_000, channels: 3, background: 'grey' } })
    .jpeg()
    .toBuffer();
  expect((await publish(login, 'yicam/motion_detection_image', huge)).exitCode).toBe(0);
  await eventually(async () => expect(station.log()).toContain('50 megapixels'), 20_000);
  await station.call('removeCamera', { camera });
});

test('standing requests', async () => {
  const watch = async (n) => {
    const request = `Tell me if someone is in the hall for more than ${n + 1} minutes`;
    const { verdict, text } = await station.call('startWatching', { request });
    if (verdict !== 'done') throw new Error(text);
  };
  expect(await untilRefused(watch)).toEqual([500, expect.stringContaining('500')]);
});

test('any name makes a key that can be turned off by that name, or is refused with the reason', async () => {
  const property = fc.asyncProperty(fc.string({ unit: 'binary', maxLength: 90 }), async (name) => {
    const made = await station.call('createAgentKey', { name }).catch((error) => error);
    if (made instanceof Error) expect(made.message).toMatch(/"name": (is empty|is longer|holds a control)/);
    else expect((await station.call('turnOff', { device: name })).id).toBe(made.id);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('connections', async () => {
  const before = (await station.call('describeAccess')).devices.length;
  expect(await untilRefused((n) => station.newKey(`Key ${n}`))).toEqual([100 - before, expect.stringContaining('100')]);
});

test('cameras', async () => {
  const source = `rtsp://127.0.0.1:${await freePort()}/`;
  const add = (n) => station.call('addCamera', { name: `Camera ${n}`, source: source + n, check: false });
  expect(await untilRefused(add)).toEqual([63, expect.stringContaining('64')]);
});

import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { WatchfulError } from './errors.ts';
import { Channel } from './link-channel.ts';
import { PART_BYTES, TRANSFER_BYTES, WIRE_BYTES } from './link-frames.ts';
import { pack, unpack } from './link-packing.ts';

const SEEDED = { seed: 20_261_017, numRuns: 400 };

class Socket extends EventEmitter {
  OPEN = 1;
  readyState = 1;
  bufferedAmount = 0;
  sent = [];
  peer;
  send(bytes) {
    this.sent.push(bytes);
    setImmediate(() => this.peer?.emit('message', bytes));
  }
  terminate() {
    if (this.readyState === 3) return;
    this.readyState = 3;
    this.emit('close');
    this.peer?.terminate();
  }
}

function pair(handle, budget?) {
  const [near, far] = [new Socket(), new Socket()];
  [near.peer, far.peer] = [far, near];
  const reported = [];
  const report = (error) => reported.push(error);
  return {
    near,
    far,
    reported,
    caller: new Channel(near, { handle, report }),
    server: new Channel(far, { handle, report, budget }),
  };
}

test('JSON and bytes survive packing', async () => {
  const values = fc.record({
    json: fc.jsonValue(),
    files: fc.array(fc.uint8Array().map((bytes) => Buffer.from(bytes))),
  });
  await fc.assert(
    fc.property(values, ({ json, files }) => {
      expect(unpack(pack({ json, files }))).toEqual({ json: JSON.parse(JSON.stringify(json)), files });
    }),
    SEEDED,
  );
});

test('a clip arrives whole, in small messages, and a later alert overtakes it', async () => {
  const arrived = [];
  const { caller, near } = pair((name, input) => arrived.push(name) && input);
  const clip = randomBytes(3_000_000);
  const [echo] = await Promise.all([caller.call('clip', { clip }, 60_000), caller.call('alert', {}, 60_000)]);
  expect(clip.equals(echo.clip)).toBe(true);
  expect(arrived).toEqual(['alert', 'clip']);
  expect(Math.max(...near.sent.map(({ length }) => length))).toBeLessThanOrEqual(WIRE_BYTES);
});

test('only errors that were written for users cross the link', async () => {
  const { caller, reported } = pair((name) => {
    throw name === 'shown' ? new WatchfulError('forbidden', 'Not at this level.') : new Error('password=hunter2');
  });
  await expect(caller.call('shown', {}, 60_000)).rejects.toMatchObject({
    code: 'forbidden',
    message: 'Not at this level.',
  });
  await expect(caller.call('other', {}, 60_000)).rejects.toMatchObject({
    code: 'internal',
    message: expect.not.stringContaining('hunter2'),
  });
  expect(reported).toHaveLength(1);
});

test('a call ends at its deadline, with the link, or when its reply is too long', async () => {
  const { caller, far } = pair((name) => (name === 'huge' ? Buffer.alloc(TRANSFER_BYTES) : new Promise(() => {})));
  await expect(caller.call('slow', {}, 20)).rejects.toThrow('No answer came within');
  await expect(caller.call('huge', {}, 60_000)).rejects.toThrow('at most 64 MiB');
  const waiting = caller.call('slow', {}, 60_000);
  far.terminate();
  await expect(waiting).rejects.toThrow('broke');
});

test('a peer that sends more than it may is dropped, and its memory is given back', () => {
  const budget = { freeBytes: 100 * PART_BYTES };
  const { far, server } = pair(() => ({}), budget);
  server.receiveLimitBytes = 4 * PART_BYTES;
  const send = (transfer) =>
    far.emit('message', pack({ type: 'part', transfer, last: false, bytes: Buffer.alloc(PART_BYTES) }));
  [1, 2, 3, 4].forEach(send);
  expect([far.readyState, budget.freeBytes]).toEqual([1, 96 * PART_BYTES]);
  send(5);
  expect([far.readyState, budget.freeBytes]).toEqual([3, 100 * PART_BYTES]);
});

test('after any frames, a link either is closed or still works, and holds no memory once closed', async () => {
  const number = fc.oneof(fc.nat(3), fc.double(), fc.jsonValue({ maxDepth: 1 }));
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc.constant(Buffer.alloc(PART_BYTES)),
    fc.record({ $bytes: fc.oneof(fc.array(number), number) }),
  );
  const frame = fc
    .oneof(
      fc.record({ type: fc.constant('call'), id: number, name: fc.string(), input: fc.oneof(fc.jsonValue(), bytes) }),
      fc.record({
        type: fc.constant('reply'),
        id: number,
        outcome: fc.record({ ok: fc.boolean(), code: fc.string() }),
      }),
      fc.record({ type: fc.constant('part'), transfer: number, last: fc.boolean(), bytes }),
      fc.record({ type: fc.constantFrom('got', 'other') }),
    )
    .map(pack);
  const damaged = fc
    .tuple(frame, fc.nat(60), fc.nat(255), fc.boolean())
    .map(([packed, at, byte, cut]) =>
      cut ? packed.subarray(0, at) : packed.fill(byte, at % packed.length, (at % packed.length) + 1),
    );
  const message = fc.oneof(
    { arbitrary: frame, weight: 6 },
    damaged,
    fc.uint8Array().map((noise) => Buffer.from(noise)),
  );
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 6 }), async (messages) => {
      const budget = { freeBytes: TRANSFER_BYTES };
      const { far, caller, reported } = pair((_, input) => input, budget);
      for (const each of messages) far.emit('message', each);
      // The replies to these calls must have passed before the other side uses the same ids.
      for (let turn = 0; turn < 6; turn++) await new Promise(setImmediate);
      outcomes.add(far.readyState);
      if (far.readyState === 1) expect(await caller.call('echo', 'still here', 60_000)).toBe('still here');
      far.terminate();
      expect([budget.freeBytes, reported]).toEqual([TRANSFER_BYTES, []]);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
  expect(outcomes).toEqual(new Set([1, 3]));
});

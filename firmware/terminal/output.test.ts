import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Output } from './output.ts';

const SEEDED = { seed: 9, numRuns: 300 };
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

test('however text is cut when it is written and read, the reads join up to it', async () => {
  const property = fc.property(fc.string({ unit: 'binary', size: 'medium' }), sizes, sizes, (text, chunks, limits) => {
    const [bytes, output] = [Buffer.from(text), new Output(64)];
    let [read, offset, turn] = ['', 0, 0];
    for (let sent = 0; sent < bytes.length; ) {
      const size = chunks[turn++ % chunks.length];
      output.append(bytes.subarray(sent, sent + size));
      sent += size;
      while (offset < output.endOffset) {
        const stretch = output.read(offset, limits[turn++ % limits.length]);
        expect(stretch).toMatchObject({ startOffset: offset, missedBytes: 0 });
        [read, offset] = [read + stretch.bytes, stretch.endOffset];
      }
    }
    expect(read).toBe(text);
  });
  await fc.assert(property, SEEDED);
});

test('a reader that fell behind is told how far, and goes on at a whole character with the same offsets', async () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 70 }), fc.nat(), (text, after) => {
    const [bytes, output] = [Buffer.from(text), new Output(64)];
    output.append(bytes);
    const afterOffset = after % bytes.length;
    for (const stretch of [output.read(afterOffset, 1000), output.readLatest(afterOffset, 16, 16)]) {
      expect(stretch.bytes).toEqual(bytes.subarray(stretch.startOffset));
      expect(text.endsWith(stretch.bytes.toString())).toBe(true);
      expect(stretch.missedBytes).toBe(Math.max(0, stretch.startOffset - afterOffset));
    }
  });
  await fc.assert(property, SEEDED);
});

test('bytes that are no text are all given once, also half a character at the end', async () => {
  const property = fc.property(fc.uint8Array({ maxLength: 64 }), fc.integer({ min: 1, max: 9 }), (bytes, limit) => {
    const output = new Output(64);
    output.append(Buffer.from(bytes));
    output.finish();
    const read = [];
    for (let offset = 0, turns = 0; offset < bytes.length && turns < 100; turns++) {
      const stretch = output.read(offset, limit);
      read.push(...stretch.bytes);
      offset = stretch.endOffset;
    }
    expect(read).toEqual([...bytes]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

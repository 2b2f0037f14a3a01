import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readings } from './address.ts';
import { SourceError } from './source.ts';

const read = (source) => readings(source).map(({ url, login }) => [url.href, login?.password]);

test('any password is found, whether raw or encoded, and never stays in the address', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme-ascii', minLength: 1 }), fc.boolean(), (password, encoded) => {
      const typed = encoded ? encodeURIComponent(password) : password;
      expect(read(`rtsp://admin:${typed}@cam.test:554/live?x=1`)).toContainEqual([
        'rtsp://cam.test:554/live?x=1',
        password,
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an @ in the path is first read as part of the path', () => {
  expect(read('rtsp://cam.test:554/user@home')[0]).toEqual(['rtsp://cam.test:554/user@home', undefined]);
  expect(read('rtsp://cam.test/user@home')).toEqual([['rtsp://cam.test/user@home', undefined]]);
});

test('whatever cannot be read is refused without being quoted', async () => {
  expect(() => readings('rtsp://admin:secret@')).toThrow(new SourceError('address'));
  await fc.assert(
    fc.property(fc.string(), (rest) => {
      try {
        expect(readings(`rtsp://${rest}`).length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toEqual(new SourceError('address'));
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});

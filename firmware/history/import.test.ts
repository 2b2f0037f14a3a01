import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { exportHistory } from './export.ts';
import { applyImport, planImport } from './import.ts';
import { HistoryFile } from './import-file.ts';
import { History } from './store.ts';

const SPAN = { from: '2026-03-01T10:00:00Z', to: '2026-03-01T10:05:00Z' };
const RECORDS = [
  { type: 'station', format: 1, name: 'Rue des Écoles', timezone: 'Europe/Paris' },
  { type: 'camera', id: 'c1', name: 'Entrée', room: 'hall', outdoor: false, door: true },
  { type: 'taught', name: 'keys', label: 'thing', cameras: ['c1'], since: SPAN.from },
  { type: 'coverage', camera: 'c1', ...SPAN },
  { type: 'moment', id: 'm1', camera: 'c1', label: 'dog', name: 'Пёс', ...SPAN, direction: 'out' },
  { type: 'alert', id: 'a1', camera: 'c1', kind: 'fall', at: SPAN.from, headline: 'A fall.' },
];
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const CLEAN = lines(RECORDS);

function station() {
  const folder = scratchFolder();
  const history = new History(folder);
  return {
    history,
    text: () => [...exportHistory(folder)].join('').replace(history.station.id, ''),
    async load(content, pieceBytes = 7) {
      const bytes = Buffer.from(content);
      const pieces = Array.from({ length: Math.ceil(bytes.length / pieceBytes) }, (_, i) =>
        bytes.subarray(i * pieceBytes, (i + 1) * pieceBytes),
      );
      const file = await HistoryFile.read(Readable.from(pieces), () => {});
      try {
        return await applyImport(file, planImport(file, history), history, () => {});
      } finally {
        file.close();
      }
    },
  };
}

test('export gives back what was imported, and importing twice changes nothing', async () => {
  const { load, text } = station();
  expect(await load(CLEAN)).toEqual({ cameras: 1, moments: 1, alerts: 1 });
  const once = text();
  expect(
    once
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject(RECORDS);
  expect(await load(CLEAN)).toEqual({ cameras: 0, moments: 0, alerts: 0 });
  expect(text()).toBe(once);
});

test.each(
  Object.entries({
    'Windows line ends and a byte order mark': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'carriage returns alone': CLEAN.replaceAll('\n', '\r'),
    'blank lines, and no last line end': CLEAN.replaceAll('\n', '\n \n').trimEnd(),
    'any order': lines(RECORDS.toReversed()),
    'repeated lines': CLEAN + CLEAN,
    'letter case': CLEAN.replace('"dog"', '" Dog"')
      .replace('"out"', '"OUT"')
      .replace('"moment"', '"Moment"')
      .replace('Europe', 'europe'),
    'other spellings of a time': CLEAN.replaceAll('01T10:00:00Z', '01 11:00:00.000+01:00').replaceAll(
      'T10:05:00Z',
      't10:05:00z',
    ),
    'an offset without its colon': CLEAN.replaceAll('01T10:00:00Z', '01T05:00:00-0500'),
    'decomposed accents': CLEAN.normalize('NFD'),
  }),
)('reads %s as the clean file', async (_, variant) => {
  const [clean, other] = [station(), station()];
  await clean.load(CLEAN);
  await other.load(variant);
  expect(other.text()).toBe(clean.text());
});

const [, CAMERA, , , MOMENT] = RECORDS;
test.each(
  [
    ['{"type":"moment",', /^Line 3 is not valid JSON/],
    ['null', /^Line 3 needs a "type"/],
    [{ ...MOMENT, id: 'm2', from: '2026-03-01T10:00:00' }, /^Line 3 .*"from": is not a time with its zone/],
    [{ ...MOMENT, id: 'm2', from: '2026-02-30T10:00:00Z' }, /^Line 3 .*"from"/],
    [{ ...MOMENT, id: 'm2', to: '2026-02-01T10:00:00Z' }, /"to" is before "from"/],
    [{ ...MOMENT, id: 'm2', camera: 'c9' }, /^Line 3 refers to camera "c9"/],
    [{ ...MOMENT, from: '2026-04-01T10:00:00Z', to: '2026-04-01T10:00:01Z' }, /id "m1" of a different stored moment/],
    [{ ...CAMERA, name: 'Shop' }, /calls camera "c1" Shop, but here it is Entrée/],
    [{ ...RECORDS[0], format: 2 }, /newer than this Watchful/],
    [{ ...CAMERA, name: null }, /^Line 3 .*"name": is missing/],
    ['x'.repeat(2 ** 20 + 1), /^Line 3 is longer than the limit/],
  ].map(([bad, message]) => ({ bad, message })),
)('a failed import changes nothing: $message', async ({ bad, message }) => {
  const { load, text } = station();
  await load(CLEAN);
  const before = text();
  const good = lines([
    { ...CAMERA, id: 'c2', name: 'Garden' },
    { ...MOMENT, id: 'new', camera: 'c2' },
  ]);
  await expect(load(good + (typeof bad === 'string' ? bad : JSON.stringify(bad)), 65_536)).rejects.toThrow(message);
  expect(text()).toBe(before);
});

test('a camera of the same name on a new hub takes over the past, and a later export completes a moment', async () => {
  const { load, history } = station();
  history.saveCamera({ id: 'fresh', name: 'entrée', room: '', outdoor: false, door: false });
  await load(lines([CAMERA, { ...MOMENT, to: '2026-03-01T10:01:00Z', lost: true }]));
  await load(CLEAN);
  expect(history.view('all', Date.now()).moment('m1')).toMatchObject({
    camera: 'fresh',
    toMs: Date.parse(SPAN.to),
    state: 'ended',
  });
});

test('damaged bytes are either read or refused with a clear line', async () => {
  const { load } = station();
  const damage = fc.array(fc.tuple(fc.nat(Buffer.byteLength(CLEAN) - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(damage, async (edits) => {
      const bytes = Buffer.from(CLEAN);
      for (const [place, byte] of edits) bytes[place] = byte;
      await load(bytes, 4096).catch((error) => expect(error.name).toBe('WatchfulError'));
    }),
    { seed: 1, numRuns: 300 },
  );
});

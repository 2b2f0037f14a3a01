import sharp from 'sharp';
import { expect, test } from 'vitest';
import { at, secondsOf, stationParts } from '../../../test/support/station-parts.ts';
import { startCorrections } from './start.ts';

const box = { x: 0.2, y: 0.2, width: 0.2, height: 0.5 };
const noise = { type: 'gaussian', mean: 128, sigma: 40 };
const jpeg = await sharp({ create: { width: 320, height: 240, channels: 3, noise } })
  .jpeg()
  .toBuffer();

function station() {
  const parts = stationParts();
  const { handlers } = startCorrections(parts);
  const call = (name, input = {}) => handlers[name](input, parts.caller());
  const moment = { id: 'coat', camera: parts.hall, label: 'person', fromMs: at(0), toMs: at(0), state: 'open', box };
  const report = () => parts.recorder.observe({ type: 'moment', moment });
  const doubt = (x = 0.2) =>
    parts.recorder.observe({
      type: 'unsure',
      camera: parts.hall,
      atMs: at(0),
      label: 'person',
      box: { ...box, x },
      jpeg,
    });
  return { ...parts, call, report, doubt };
}

test('a dismissed moment goes with its alert, stays gone, and its time stays watched', async () => {
  const parts = station();
  const { history, recorder, hall, call, report } = parts;
  report();
  recorder.observe({ type: 'picture', moment: 'coat', jpeg });
  history.addAlert({ id: 'a', camera: hall, kind: 'door', atMs: at(1), headline: 'Someone', moment: 'coat' });
  parts.cover(hall, 0, 10);

  expect(await call('dismissMoment', { moment: 'coat' })).toEqual({ learned: true });
  report();
  expect(secondsOf(parts, hall)).toEqual({ coverage: [[0, 10]], moments: [] });
  expect(history.db.all('SELECT * FROM alerts')).toEqual([]);
  await expect(call('dismissMoment', { moment: 'coat' })).rejects.toThrow('There is no moment');

  const restarted = stationParts(parts.dataFolder);
  expect(restarted.cameras.setup(hall).corrections).toMatchObject([{ box, real: false, pattern: expect.any(String) }]);
  call('undoCorrection', { correction: 'coat' });
  expect(call('listCorrections')).toEqual({ corrections: [] });
});

test('without a picture the moment is removed, and it says that nothing was learned', async () => {
  const { call, report } = station();
  report();
  expect(await call('dismissMoment', { moment: 'coat' })).toEqual({ learned: false });
});

test('each place is asked about once, and a camera has at most three open questions', async () => {
  const { call, doubt, hall } = station();
  for (const x of [0.2, 0.21, 0, 0.5, 0.75]) doubt(x);
  const { doubts } = call('listDoubts');
  expect(doubts.map((open) => open.box.x)).toEqual([0.2, 0, 0.5]);

  await call('answerDoubt', { doubt: doubts[0].id, real: true });
  doubt();
  expect(call('listDoubts').doubts).toHaveLength(2);
  expect(call('listCorrections').corrections).toMatchObject([{ camera: hall, real: true }]);
  await expect(call('answerDoubt', { doubt: doubts[0].id, real: false })).rejects.toThrow('no open question');
});

test('a question is withdrawn when a new mask might cover its picture', () => {
  const { call, doubt, cameras, hall } = station();
  doubt();
  cameras.change(hall, { masks: [[box, { x: 1, y: 0 }, { x: 1, y: 1 }]] });
  expect(call('listDoubts').doubts).toEqual([]);
});

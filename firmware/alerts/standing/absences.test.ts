import { afterEach, beforeEach, expect, test } from 'vitest';
import { HOUR, MINUTE, standingHome } from '../../../test/support/standing-home.ts';

let home: ReturnType<typeof standingHome>;
beforeEach(() => {
  home = standingHome();
});
afterEach(() => home.close());

const watch = (words: string) => expect(home.watch(words).verdict).toBe('done');

test('a deadline fires on the days that it is missed, and once across a restart', () => {
  watch('if nobody is in the kitchen by 10');
  home.visit(home.kitchen);
  home.pass(19 * HOUR);
  home.visit(home.kitchen);
  home.pass(6 * HOUR);
  expect(home.alerts()).toEqual([]);
  home.pass(HOUR);
  home.restart();
  home.pass(HOUR);
  expect(home.alerts()).toMatchObject([
    { headline: 'I did not see anyone in the kitchen between 5:00 AM and 10:00 AM.', time: '2026-06-02 14:00 UTC' },
  ]);
});

test('a new camera was not blind before it was put up', () => {
  watch('if nobody is in the kitchen by 8:05 am');
  home.pass(5 * MINUTE);
  expect(home.headlines()).toEqual(['I did not see anyone in the kitchen between 8:00 AM and 8:05 AM.']);
});

test.each([
  [20, /^I did not see anyone .*, but Kitchen was off from 8:00 AM to 8:20 AM/],
  [100, /^I could not see because Kitchen was off from 8:00 AM to 9:40 AM/],
])('a camera that was off for %i minutes is in the headline', (minutes, headline) => {
  watch('if nobody is in the kitchen by 10');
  home.blind(home.kitchen);
  home.pass(minutes * MINUTE);
  home.recover(home.kitchen);
  home.pass(2 * HOUR);
  expect(home.headlines()).toEqual([expect.stringMatching(headline)]);
});

test('a deadline that passed while the hub was off is judged when it is back, even the last', () => {
  watch('if nobody is in the kitchen by 10 today');
  home.restart(3 * HOUR);
  home.pass(MINUTE);
  expect(home.headlines()).toEqual([expect.stringMatching(/^I could not see because Kitchen was off/)]);
});

test('a deadline keeps its clock time when the clocks change', () => {
  home.restart(Date.parse('2026-10-31T08:00:00Z') - home.clock());
  watch('if nobody is in the kitchen by 10');
  home.pass(36 * HOUR);
  expect(home.alerts().map(({ time }) => time)).toEqual(['2026-10-31 14:00 UTC', '2026-11-01 15:00 UTC']);
});

test('a silence fires once, and again only after a sighting', () => {
  watch('if nobody is in the kitchen for 2 hours');
  home.visit(home.kitchen, {}, 3 * HOUR);
  home.pass(119 * MINUTE);
  expect(home.alerts()).toEqual([]);
  home.pass(5 * HOUR);
  home.restart();
  home.pass(3 * HOUR);
  expect(home.headlines()).toEqual(['I did not see anyone in the kitchen for 2 hours, since 11:00 AM.']);
  home.visit(home.kitchen);
  home.pass(2 * HOUR);
  expect(home.alerts()).toHaveLength(2);
});

test('a blind silence says so, uses up no "once", and is judged again when the camera is back', () => {
  watch('just once, if nobody is in the kitchen for 1 hour');
  home.blind(home.kitchen);
  home.pass(4 * HOUR);
  home.recover(home.kitchen);
  home.pass(3 * HOUR);
  expect(home.headlines()).toEqual([
    expect.stringMatching(/^I could not see because Kitchen/),
    expect.stringMatching(/^I did not see anyone in the kitchen/),
  ]);
  expect(home.watches()).toEqual([]);
});

test('someone who lies still in view, a pet and a caller are no movement at home', () => {
  watch('if there is no movement for 2 hours');
  home.enter(home.hall);
  home.pass(HOUR);
  home.visit(home.kitchen, { label: 'cat' });
  home.visit(home.porch);
  home.pass(HOUR);
  expect(home.headlines()).toEqual([expect.stringContaining('come or go indoors for 2 hours')]);
});

test('someone who has lain in view since the night is no movement by morning', () => {
  home.enter(home.hall);
  home.pass(12 * HOUR);
  watch('if there is no movement by 10 am');
  home.pass(15 * HOUR);
  expect(home.headlines()).toEqual(['I did not see anyone come or go indoors between 5:00 AM and 10:00 AM.']);
});

test('time that the disk refused to store is time that was not seen', () => {
  watch('if nobody is in the kitchen by 10');
  home.history.db.exec('PRAGMA query_only = ON');
  home.pass(2 * HOUR + MINUTE);
  expect(home.outbox.pending()).toMatchObject([{ notice: { headline: expect.stringMatching(/^I could not see/) } }]);
});

test('a state at a deadline: met, missed, and not to be seen', () => {
  watch('if the gate is not closed by 9 pm');
  home.pass(24 * HOUR);
  const gate = home.enter(home.porch, { label: 'scene', name: 'gate open' });
  home.pass(24 * HOUR);
  gate.leave();
  home.enter(home.porch, { label: 'unsure', name: 'gate open' });
  home.pass(24 * HOUR);
  expect(home.headlines()).toEqual([
    'I see “gate open” on the porch, since 8:00 AM.',
    'I could not see because the picture from Porch was too unclear to tell at 9:00 PM.',
  ]);
});

test('a removed camera is a blind one', () => {
  watch('if nobody is in the kitchen by 10');
  home.visit(home.kitchen);
  home.blind(home.kitchen);
  home.cameras.remove(home.kitchen);
  home.pass(27 * HOUR);
  expect(home.headlines()).toEqual([expect.stringMatching(/^I could not see/)]);
});

import { expect, test } from 'vitest';
import { answeringHome, between } from '../../../test/support/answering.ts';

const home = answeringHome({ off: { kitchen: [12, 13], door: [50, 52] } });
for (const [from, to] of [
  [9, 10],
  [10.5, 12],
  [13, 17],
  [23, 25],
])
  home.see('kitchen', from, to);
for (const hour of [9, 10, 11, 33, 60, 73]) home.see('door', hour, hour + 0.01, { direction: 'in' });
const kitchen = { place: ['kitchen'] };
const lines = ({ text }) => text.split('\n').slice(0, 2);

test('the longest stay', () => {
  expect(lines(home.answer(20, 'duration', between(0, 20), { ...kitchen, measure: 'longest' }))).toEqual([
    'The longest that I saw today was 4 hours.',
    'Someone was in the kitchen from 1:00 PM to 5:00 PM.',
  ]);
});

test('a gap is not counted as a time when nobody was there', () => {
  expect(lines(home.answer(20, 'duration', between(9, 18), { ...kitchen, measure: 'vacant' }))).toEqual([
    'I went at least 1 hour 30 minutes without seeing anyone in the kitchen from 9:00 AM to 6:00 PM, in 2 stretches.',
    'That was from 5:00 PM to 6:00 PM and from 10:00 AM to 10:30 AM.',
  ]);
  expect(home.answer(20, 'duration', 'now', { ...kitchen, measure: 'vacant' }).duration_s).toBe(3 * 3600);
});

test('an average leaves out days that have a gap or are not over', () => {
  const answer = home.answer(80, 'count', between(0, 80), { event: 'in', measure: 'average', groupBy: 'day' });
  expect(answer).toMatchObject({ verdict: 'seen', count: 2, text: expect.stringContaining('over the 2 days') });
});

test('a stay that runs past midnight is on two days', () => {
  expect(home.answer(80, 'count', between(0, 80), { ...kitchen, measure: 'days', groupBy: 'day' }).count).toBe(2);
});

test('a car may have been the truck that was asked about', () => {
  home.see('drive', 9, 10, { label: 'car' });
  const ask = (label) => home.answer(20, 'any', between(0, 20), { subject: { labels: [label], noun: label } }).verdict;
  expect(['truck', 'bicycle'].map(ask)).toEqual(['unknown', 'not_seen']);
});

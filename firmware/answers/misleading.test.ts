// Answers whose every sentence could be true, and which would still mislead.
import { expect, test } from 'vitest';
import { answeringHome, hours } from '../../test/support/answering.ts';
import { runJob } from './job.ts';

const run = (home, atHour, asked) =>
  runJob({ asked, cameras: 'all', asOfMs: hours(atHour), appUrl: '' }, home.history.db).answer;
const ask = (home, atHour, question) => run(home, atHour, { question });

test('it claims no look at a camera or a time of which it has nothing', () => {
  const home = answeringHome({ off: { hall: [14, 16] } });
  for (const [atHour, question] of [
    [20, 'Was anyone in the kitchen on May 20?'],
    [20, 'Was anyone in the hall at 3pm?'],
    [15, 'Is anyone in the hall?'],
  ]) {
    const { text, verdict } = ask(home, atHour, question);
    expect([verdict, text]).toEqual(['unknown', expect.not.stringContaining('I looked')]);
  }
  expect(ask(home, 15, 'Is anyone home?').text).toContain('I looked at Kitchen just now.');
  expect(ask(home, 20, 'Was anyone in the kitchen in the last 3 days?').text).toContain('Kitchen from midnight until');
  expect(ask(home, 20, 'Were we busier today than on May 20?').text).not.toMatch(/none on|counted 0|before the start/);
});

test('a knock, a ring or a parcel is looked for at the doors, and a caller is not hidden by "nobody came in"', () => {
  const home = answeringHome();
  home.see('kitchen', 9, 10);
  const caller = home.see('door', 8, 8.1);
  for (const question of ['Did someone knock?', 'Did anyone ring the bell?', 'Did anyone drop off a parcel?']) {
    expect(ask(home, 12, question)).toMatchObject({ verdict: 'unknown', moments: [{ id: caller }] });
  }
  expect(ask(home, 12, 'Did anyone come today?').text).toContain('Someone was at the front door from 8:00 AM');
});

test('a parked car is no movement, but its arrival and its departure are', () => {
  const home = answeringHome();
  home.see('drive', 17, 32, { label: 'car' });
  expect(ask(home, 30, 'Any movement on the driveway between 1am and 4am?').verdict).toBe('not_seen');
  expect(ask(home, 30, 'Is there any motion outside?').verdict).toBe('not_seen');
  expect(ask(home, 30, 'Is there anything on the driveway?').verdict).toBe('seen');
  expect(ask(home, 30, 'When was the last movement?').text).toMatch(/^A car arrived on the driveway at 5:00 PM/);
  expect(ask(home, 34, 'Any activity today?').text).toMatch(/^A car left the driveway at 8:00 AM/);
});

test('what was undone since is told too, and so is what did not last', () => {
  const home = answeringHome();
  home.see('drive', 1, 8, { label: 'car' });
  home.see('drive', 17, 40, { label: 'car' });
  home.see('door', 9, 9.01, { label: 'dog', direction: 'in' });
  home.see('door', 10, 10.01, { label: 'dog', direction: 'out' });
  expect(ask(home, 20, 'Is the car gone?').text).toContain('After that, a car arrived on the driveway at 5:00 PM.');
  expect(ask(home, 60, 'Is the car gone?').text).toContain('I do not see a car now.');
  expect(ask(home, 20, 'Has the dog come in?').text).toContain('After that, a dog went out');
  expect(ask(home, 20, 'Has the car been here all day?').text).toContain('10 hours in all, not the whole time');
});

test('someone who stays in view need not have moved, and midnight does not hide their fall', () => {
  const home = answeringHome();
  const moment = home.see('kitchen', 22, 30);
  expect(ask(home, 26, 'Has anyone moved in the kitchen in the last hour?').verdict).toBe('unknown');
  expect(ask(home, 26, 'Has anyone moved in the kitchen in the last 5 hours?').verdict).toBe('seen');

  home.history.addAlert({ id: 'f', kind: 'fall', camera: 'kitchen', moment, atMs: hours(23), headline: 'A fall' });
  expect(ask(home, 26, 'Is someone on the floor?').verdict).toBe('seen');
  expect(ask(home, 99, 'Did they get up after the fall?').text).toContain('Before that, someone may have fallen');
  for (const question of ['Any falls today?', 'Was anyone in the kitchen today?']) {
    expect(ask(home, 26, question).text).toContain('may have fallen in the kitchen at 11:00 PM yesterday');
  }
});

test('a pet that went out earlier was still out, and is no sign of life from a person', () => {
  const home = answeringHome();
  home.see('door', 21, 21.01, { label: 'dog', direction: 'out' });
  home.see('door', 31, 31.01, { label: 'dog', direction: 'in' });
  home.see('kitchen', 32, 33, { label: 'dog' });
  expect(ask(home, 34, 'Did the dog stay out overnight?').verdict).toBe('seen');
  expect(ask(home, 34, 'Did the dog go out overnight?').verdict).toBe('not_seen');
  expect(ask(home, 34, 'Any sign of life in the house today?').text).toContain('I did not see anyone indoors today.');
});

test('to get shut is the end of being open', () => {
  const home = answeringHome();
  home.see('drive', 20, 33, { label: 'scene', name: 'gate open' });
  expect(ask(home, 34, 'Did the gate get shut?').text).toMatch(/^I saw “gate open” end/);
});

test('a word that names a place or a deed is not dropped', () => {
  const home = answeringHome();
  home.see('kitchen', 20, 40);
  for (const question of ['Is anyone at the window?', 'Did anyone stay the night?']) {
    expect(ask(home, 33, question).verdict).toBe('unknown');
  }
  expect(ask(home, 33, 'Is anyone parked outside?').verdict).toBe('not_seen');
});

test('a search can go without its count', () => {
  const home = answeringHome();
  for (const hour of [1, 2, 3]) home.see('kitchen', hour, hour + 0.5);
  const search = { order: 'latest', limit: 2 };
  expect(run(home, 9, { search }).count).toBe(3);
  expect(run(home, 9, { search: { ...search, count: false } })).toMatchObject({
    count: undefined,
    moments: [{ id: 'm3' }, { id: 'm2' }],
    next_cursor: expect.any(String),
  });
});

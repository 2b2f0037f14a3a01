import { expect, test } from 'vitest';
import { answeringHome, HOUR, MONDAY } from './support/answering.ts';
import { scratchFolder } from './support/scratch.ts';
import { watchful, watchfulJson } from './support/watchful.ts';

const home = answeringHome();
home.see('kitchen', 9, 10);
const stored = ['--data', home.dataFolder, '--as-of', '2026-06-02 12:00'];

test('answers each line of standard input, follow-ups and an overlong one too', async () => {
  const lines = [
    'Was anyone in the kitchen today?',
    '',
    'and yesterday?',
    'x'.repeat(4001),
    'Tell me when someone comes in',
  ];
  const answers = await watchfulJson(['ask', ...stored, '--level', 'ask'], { input: lines.join('\r\n') });
  expect(answers.map(({ verdict }) => verdict)).toEqual(['not_seen', 'seen', 'unclear', 'refused']);
});

test('takes a question without quotes, and only rehearses an instruction at a level', async () => {
  const { stdout } = await watchful([
    'ask',
    ...'tell me when someone comes in'.split(' '),
    ...stored,
    '--level',
    'watch',
  ]);
  expect(stdout).toContain('nothing is kept');
});

test('names the cause of a failure in one line', async () => {
  const failures = await Promise.all([
    watchful(['ask', 'Is anyone home?', '--data', scratchFolder()]),
    watchful(['ask', 'Is anyone home?', '--data', home.dataFolder, '--as-of', 'teatime']),
  ]);
  expect(failures).toMatchObject([
    { exitCode: 1, stderr: expect.stringMatching(/^There is no history in .*$/) },
    { exitCode: 1, stderr: expect.stringMatching(/^--as-of "teatime" is not a time.*$/) },
  ]);
});

test('a time that came twice is asked back if its two turns differ', async () => {
  const autumn = answeringHome({ untilHour: 4000 });
  const hour = (Date.parse('2026-11-01T06:30:00Z') - MONDAY) / HOUR;
  autumn.see('kitchen', hour, hour + 0.01);
  const input = ['kitchen', 'hallway'].map((room) => `Was anyone in the ${room} at 1:30 am?`).join('\n');
  const answers = await watchfulJson(['ask', '--data', autumn.dataFolder, '--as-of', '2026-11-01 12:00'], { input });
  expect(answers.map(({ verdict }) => verdict)).toEqual(['unclear', 'not_seen']);
});

import { expect, onTestFinished, test } from 'vitest';
import { answeringHome, between, hours } from '../../test/support/answering.ts';
import { refuseCommits } from '../../test/support/station-parts.ts';
import { OWNER } from '../access/caller.ts';
import { Recorder } from '../history/recorder.ts';
import { formatTime } from '../protocol/fields.ts';
import { MomentSearch } from '../protocol/requests-answers.ts';
import { startAnswers } from './start.ts';

function started(home = answeringHome(), more = {}) {
  const answers = startAnswers({ ...home, appUrl: () => 'https://hub.example', ...more });
  onTestFinished(answers.close);
  const { ask, findMoments } = answers.handlers;
  return {
    ...home,
    close: answers.close,
    ask: (question, ...who) => ask({ question }, home.caller(40, ...who)),
    find: (input, ...who) => findMoments(MomentSearch.parse(input), home.caller(40, ...(who.length ? who : ['a']))),
  };
}

test('a follow-up builds on its own connection’s question alone', async () => {
  const home = started();
  home.see('kitchen', 9, 10);
  await home.ask('Was anyone in the kitchen today?', 'a');
  await home.ask('Was anyone in the hallway today?', 'b');
  await home.ask('Was anyone on the driveway today?', OWNER, 'owner');
  const verdicts = await Promise.all(['a', 'b', 'c'].map(async (id) => (await home.ask('and yesterday?', id)).verdict));
  expect(verdicts).toEqual(['seen', 'not_seen', 'unclear']);
  expect((await home.ask('and yesterday?', 'a', 'ask', ['door'])).text).not.toMatch(/kitchen/i);
});

test('an unclear answer points an assistant to find_moments, and an instruction names the level it needs', async () => {
  const home = started();
  expect((await home.ask('asdf qwer', 'a')).text).toContain('find_moments');
  expect(await home.ask('Tell me when someone comes in', 'a')).toMatchObject({
    verdict: 'refused',
    text: expect.stringMatching(/level .watch./),
  });
});

test('the owner goes first, and a connection with many questions does not hold up another', async () => {
  const home = started();
  const order = [];
  const asking = ['a', 'a', 'a', 'a', 'b', OWNER].map((id) =>
    home.ask('Is anyone home?', id).then(() => order.push(id)),
  );
  await Promise.all(asking);
  expect(order).toEqual([OWNER, 'a', 'b', 'a', 'a', 'a']);
});

test('questions that wait when the hub stops are told so', async () => {
  const home = started();
  const asking = Promise.allSettled([home.ask('Is anyone home?', 'a'), home.ask('Is anyone home?', 'b')]);
  await home.close();
  expect((await asking).map(({ reason }) => reason.code)).toEqual(['unavailable', 'unavailable']);
});

test('answers know of coverage that the recorder still holds, and of moments that are open', async () => {
  const stored = answeringHome({ untilHour: 30 });
  const recorder = new Recorder(stored.history);
  const home = started(stored, { recorder });
  const moment = { id: 'm', camera: 'hall', label: 'person', ...between(39, 39), state: 'open' };
  recorder.observe({ type: 'coverage', camera: 'hall', ...between(38, 39) });
  recorder.observe({ type: 'moment', moment });
  recorder.observe({ type: 'coverage', camera: 'hall', ...between(38, 39.999) });
  expect(await home.ask('Is anyone in the hallway?', 'a')).toMatchObject({
    verdict: 'seen',
    moments: [{ state: 'open', to: formatTime(hours(40)) }],
  });
});

test.each([['a'], ['b', 'see'], [OWNER, 'owner']])(
  'someone whom a full disk refused is still seen (%s)',
  async (...who) => {
    const stored = answeringHome({ untilHour: 30 });
    const recorder = new Recorder(stored.history);
    const home = started(stored, { recorder });
    recorder.observe({ type: 'coverage', camera: 'hall', ...between(38, 39.999) });
    refuseCommits(stored.history);
    const moment = { id: 'm', camera: 'hall', label: 'person', ...between(39.9995, 40), state: 'open' };
    expect(() => recorder.observe({ type: 'moment', moment })).toThrow();
    expect((await home.ask('Is anyone in the hallway?', ...who)).verdict).toBe('seen');
  },
);

test('only "see" gets pictures: the latest four, fixed from then on, with the rest left to fetch', async () => {
  const home = started();
  const { files } = home.history;
  const ids = [30, 31, 32, 33, 34, 35].map((hour) => home.see('hall', hour, hour + 0.1));
  for (const id of ids) files.savePicture(id, Buffer.from(id));
  const question = 'Was anyone in the hallway today?';
  expect((await home.ask(question, 'a', 'watch')).pictures).toBeUndefined();
  const answer = await home.ask(question, 'b', 'see');
  expect(answer.pictures.map(({ jpeg }) => String(jpeg))).toEqual(ids.slice(2).reverse());
  expect(answer.text).toContain('There are 2 more in this answer, from 7:00 AM and 6:00 AM');
  expect([files.wasShown('a', ids[0]), files.wasShown('b', ids[0])]).toEqual([false, true]);
  files.savePicture(ids[5], Buffer.from('newer'));
  expect(String((await home.ask(question, 'b', 'see')).pictures[0].jpeg)).toBe(ids[5]);
});

test('findMoments pages, groups, and takes names in any case', async () => {
  const home = started();
  const ids = [9, 10, 33].map((hour) =>
    home.see('door', hour, hour + 0.1, { label: 'dog', name: 'Žofka', direction: 'out' }),
  );
  const search = {
    subject: ' žofka ',
    camera: 'PORCH',
    direction: 'out',
    order: 'earliest',
    limit: 2,
    group_by: 'day',
  };
  const page = await home.find(search);
  expect(page).toMatchObject({ verdict: 'seen', count: 3, groups: [{ count: 2 }, { count: 1 }] });
  const next = await home.find({ ...search, cursor: page.next_cursor });
  expect([...page.moments, ...next.moments].map(({ id }) => id)).toEqual(ids);
  expect(next.next_cursor).toBeUndefined();
  expect(page.moments[0].link).toMatch(/^https:\/\/hub\.example\/app\/v\//);
});

test('findMoments says what is wrong with its arguments', async () => {
  const home = started();
  const [from, to] = [formatTime(hours(9)), formatTime(hours(8))];
  await expect(home.find({ from, to })).rejects.toMatchObject({
    code: 'invalid',
    message: '"to" must be later than "from".',
  });
  await expect(home.find({ cursor: 'nonsense' })).rejects.toThrow('"cursor" is not');
  for (const input of [{ subject: 'fox' }, { camera: 'Attic' }, { camera: 'Kitchen', direction: 'in' }]) {
    expect((await home.find(input)).verdict).toBe('unknown');
  }
  expect((await home.find({ camera: 'Kitchen' }, 'a', 'ask', ['door'])).text).toContain('My cameras are Front door.');
});

import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOMES, viewOf } from '../../test/questions/homes.ts';
import { judge } from '../../test/questions/labels.ts';
import { Declined } from './query.ts';
import { understand } from './understand.ts';
import { KNOWN_WORDS } from './words/pattern.ts';

const linesOf = (home) => readFileSync(`test/questions/${home}.txt`, 'utf8').trim().split('\n');

test.each(Object.keys(HOMES))('reads every labelled question about the %s as its label says', async (home) => {
  const view = await viewOf(home);
  const judged = linesOf(home).map((line) => judge(line, view));
  expect(judged.filter(({ outcome }) => outcome !== 'right')).toEqual([]);
});

function outcome(text, view, previous?) {
  try {
    return understand(text, view, previous);
  } catch (error) {
    if (error instanceof Declined) return error.verdict;
    throw error;
  }
}

test('letter case, spacing and Unicode form make no difference', async () => {
  const view = await viewOf('cottage');
  for (const [question] of linesOf('cottage').map((line) => line.split(/ \| | >> /))) {
    const untidy = ` ${question.toUpperCase().normalize('NFD').replaceAll(' ', ' \t').replaceAll("'", '’')}\r\n`;
    expect(outcome(untidy, view), question).toEqual(outcome(question, view));
  }
});

test('a question that stands alone does not depend on the one before', async () => {
  const view = await viewOf('cottage');
  const previous = understand('How many times was Biscuit in the kitchen on Monday?', view).query;
  const questions = linesOf('cottage').filter((line) => !line.includes(' >> ') && !line.endsWith('| decline'));
  for (const [question] of questions.map((line) => line.split(' | '))) {
    expect(outcome(question, view, previous), question).toEqual(outcome(question, view));
  }
});

test('no text makes it throw or stall, and every period is a real stretch of the past', async () => {
  const view = await viewOf('ranch');
  const previous = understand('Did Luna go out yesterday?', view).query;
  const times = ['0', '7', '12', '31st', '99:99', '3pm', '2/30', '2026-07-01', '9999-12-31T23:59Z', '999999', ',', '-'];
  const word = fc.oneof(fc.constantFrom(...KNOWN_WORDS), fc.constantFrom(...times));
  const samples = linesOf('ranch').map((line) => line.split(' | ')[0].split(' '));
  const spliced = fc
    .array(fc.constantFrom(...samples).chain(fc.subarray), { maxLength: 3 })
    .map((parts) => parts.flat());
  const repeated = fc
    .tuple(fc.array(word, { minLength: 1, maxLength: 3 }), fc.nat(800))
    .map(([words, n]) => Array(n).fill(words).flat());
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4000, size: 'max' }),
    fc
      .oneof(fc.array(word, { maxLength: 800, size: 'max' }), fc.array(word), spliced, repeated)
      .map((words) => words.join(' ')),
  );
  await fc.assert(
    fc.property(text, fc.boolean(), (anything, follows) => {
      const before = process.cpuUsage();
      const { query } = outcome(anything.slice(0, 4000), view, follows ? previous : undefined);
      // Runaway matching takes minutes, so this is no timing target.
      expect(process.cpuUsage(before).user).toBeLessThan(3_000_000);
      if (typeof query?.period !== 'object') return;
      expect(query.period.fromMs).toBeLessThanOrEqual(query.period.toMs);
      expect(query.period.toMs).toBeLessThanOrEqual(view.asOfMs);
    }),
    { seed: 4, numRuns: 400 },
  );
});

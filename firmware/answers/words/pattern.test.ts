import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pattern } from './pattern.ts';
import { Sentence } from './sentence.ts';

const sentenceOf = (text) => new Sentence(text.split(' '));

test('matches whole words, also when it looks behind', () => {
  expect(sentenceOf('look at noon').has(pattern('(?<=at) noon'))).toBe(true);
  expect(sentenceOf('the cat noon').has(pattern('(?<=at) noon'))).toBe(false);
  expect(sentenceOf('the cattle').has(pattern('the cat'))).toBe(false);
});

test('sparing a pattern that lacks its words never loses a match', async () => {
  const { source } = fc.letrec((tie) => ({
    item: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('in', 'out', 'the', 'S', '_', '$the', '$in', '/\\d/'),
      fc
        .tuple(fc.constantFrom('(', '(?=', '(?!', '(?<=', '(?<!'), tie('source'))
        .map(([open, inner]) => `${open}${inner})`),
      fc
        .tuple(tie('source'), fc.constantFrom('?', '*', '{0,2}', '{1,2}'))
        .map(([inner, times]) => `(${inner})${times}`),
    ),
    source: fc
      .array(fc.array(tie('item'), { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 2 })
      .map((choices) => choices.map((items) => items.join(' ')).join('|')),
  }));
  const words = fc.array(fc.constantFrom('in', 'out', 'the', 'my', 'inside', 'S12', '7', ','), { maxLength: 4 });
  await fc.assert(
    fc.property(source, words, (text, said) => {
      const sentence = new Sentence(said);
      expect(sentence.has(pattern(text))).toBe(sentence.text.search(pattern(text)) >= 0);
    }),
    { seed: 4, numRuns: 500 },
  );
});

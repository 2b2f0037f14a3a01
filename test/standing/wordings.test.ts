import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { StandingInstructions } from '../../firmware/alerts/standing/instructions.ts';
import { StandingStore } from '../../firmware/alerts/standing/store.ts';
import { Declined } from '../../firmware/answers/query.ts';
import { understand } from '../../firmware/answers/understand.ts';
import { viewOf } from '../questions/homes.ts';
import { labelOf } from './labels.ts';

// A line is `wording | label`, and `# home` starts those of one home. The wordings are model-written and model-labelled.
const homes = readFileSync(new URL('wordings.txt', import.meta.url), 'utf8')
  .split(/^# /m)
  .slice(1)
  .map((section) => section.trim().split('\n'))
  .map(([home, ...lines]) => ({ home, rows: lines.map((line) => line.split(' | ')) }));

test.each(homes)('wordings about the $home mean what their labels say', async ({ home, rows }) => {
  const view = await viewOf(home);
  expect(rows.map(([words]) => [words, labelOf(words, view)])).toEqual(rows);
});

test.each(homes)(
  '`ask` never answers a wording about the $home as if it were only a question',
  async ({ home, rows }) => {
    const view = await viewOf(home);
    const isSilent = ([words, label]) => {
      if (label === 'decline') return false;
      try {
        const { kind, mayLookAhead } = understand(words, view);
        return kind !== 'watch' && !mayLookAhead;
      } catch (error) {
        if (error instanceof Declined) return false;
        throw error;
      }
    };
    expect(rows.filter(isSilent)).toEqual([]);
  },
);

test('case, spacing and line ends make no difference', async () => {
  const view = await viewOf('cottage');
  for (const [words, label] of homes[0].rows) {
    expect(labelOf(`\ufeff  ${words.toUpperCase().replaceAll(' ', ' \u00a0')}\r\n`, view), words).toBe(label);
  }
});

test('a word that is not understood is never dropped from a condition', async () => {
  const view = await viewOf('cottage');
  const conditions = [
    'someone is in the kitchen after 10 pm',
    'the dog does not go out by 9 am on weekdays',
    'the stove is on for 2 hours',
  ];
  for (const words of conditions.map((condition) => condition.split(' '))) {
    for (let at = 0; at <= words.length; at++) {
      const text = `tell me if ${words.toSpliced(at, 0, 'xylophonically').join(' ')}`;
      expect(labelOf(text, view), text).toBe('decline');
    }
  }
});

test('no mix of these words throws, whether to start or to stop, and what is started can be listed', async () => {
  const caller = { id: 'owner', level: 'owner', cameras: 'all', history: await viewOf('cottage') };
  const wordings = homes[0].rows.map(([words]) => words.split(' '));
  const piece = fc
    .tuple(fc.constantFrom(...wordings), fc.nat(12), fc.nat(12))
    .map(([words, from, length]) => words.slice(from, from + length).join(' '));
  const spliced = fc
    .tuple(fc.constantFrom(...wordings), fc.nat(14), piece)
    .map(([words, at, other]) => words.toSpliced(at, 0, other).join(' '));
  const texts = fc.oneof(
    spliced,
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(' ')),
    fc.string({ unit: 'grapheme' }),
  );
  const property = fc.property(texts, (text) => {
    const store = new StandingStore();
    const instructions = new StandingInstructions({ store, model: () => ({ on: true }) });
    const { text: reply, watches = [] } = instructions.start(text, caller);
    expect(watches.map(({ understood }) => understood).join() + reply.split('\n')[0]).not.toMatch(
      /NaN|\bfalse\b|undefined/,
    );
    expect(instructions.list(caller).watches).toEqual(watches);
    try {
      instructions.stop(text, caller);
    } catch (error) {
      expect(error.verdict).toBeDefined();
    }
    store.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

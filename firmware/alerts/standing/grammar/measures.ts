// The "not", the "how many" and the "how long" of a condition.
import { Declined } from '../../../answers/query.ts';
import { DAY_MS } from '../../../answers/times/calendar.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import type { Now } from '../../../answers/times/points.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';
import type { Mention } from '../../../answers/words/vocabulary-subjects.ts';

export interface Measures {
  negated: boolean;
  /** It is negated by "nobody", rather than by what one subject does not do. */
  nobody: boolean;
  /** "Empty" and "unattended" are about any stretch of time, rather than all of the hours. */
  empty: boolean;
  throughout: boolean;
  lengthMs?: number;
  moreThan?: number;
  /** The count is of times, rather than of subjects in view together. */
  counted: boolean;
  together: boolean;
}

const NEGATION = pattern(
  '(fail|fails|failed) to|((?<=$aux still?|$aux $the? S|S still?) (?<!(that|who|which) $be) not (?!counting|including)|(?<=and|but) not (?=$move|$return|back|$leave)|never|no|without|zero|/0/) (?!longer|more) (a single|any|even)? ((sign|signs|sight|trace|sighting|sightings) of)?|$have yet to|(absence|lack) of',
);
const EMPTY = pattern(
  '($be|$get|$go|becomes|become|$stay|sits) (still|left|completely|totally|all)? (empty|vacant|unoccupied|unattended|unmanned|unstaffed|deserted|clear|free|quiet|inactive)',
  '(?<=P) (empty|unoccupied|vacant)|empties out?|inactivity|(left|sits)? (unattended|unmanned|unstaffed)',
);
const THROUGHOUT = pattern('(stays|stay|remains) (empty|vacant|quiet|unoccupied)|all W|(whole|entire) (W|time)');
const COUNTS: [RegExp, (count: number) => number][] = [
  [
    pattern('($over|more then|$go (over|above|past)|(rises|climbs) (over|above|past)|passes|tops) [#]'),
    (count) => count,
  ],
  [
    pattern(
      '(at least|a minimum of|reaches|reach|hits|hit|$get to|(groups|a group|a crowd|a queue|a line) of) [#] (or more)?',
    ),
    (count) => count - 1,
  ],
  [pattern('[#] (or (more|over|above)|plus|and (more|up|over))'), (count) => count - 1],
  [pattern('[#] (?=S|times)'), (count) => count - 1],
];
const NUMBER_WORDS: [RegExp, string][] = [
  [pattern('(?<=than|least) once'), '1 times'],
  [pattern('twice|for the second time'), '2 times'],
  [pattern('a dozen'), '12'],
  [pattern('a second (?=S)'), '2'],
  [pattern('the second (?=S)'), '2nd'],
  [pattern('the third (?=S)'), '3rd'],
  [pattern('(a|/1/) hundred'), '100'],
  [pattern('(multiple|several) (?=S)'), 'over 1'],
];
const FIRST = pattern('(?<=if) the? first|(?<=S) first|for the first time|of the day .');
const ORDINAL = pattern('the? [/\\d+(?:st|nd|rd|th)/] (?=S)');
const OR_MORE_AFTER = pattern('[#] [S|times] or more');
const FEWER = pattern('(fewer|less) (than|then) (?=#)|(under|below) (?=# (S|times))');
const TIMES = pattern('times|in total|total|altogether');
const TOGETHER = pattern(
  'at (once|(the same|a|one|/1/|any /1/) time)|together|simultaneously|(gather|gathers|gathered|queue|queuing|queueing|lined up|in line)',
);
const COUNT_OF = pattern('the? (number|count|headcount) of|(?<=S|P) (count|headcount)');

const LENGTH = pattern(
  '(for|in|within|after|during|over|per|inside)? (a (period|stretch|span) of|any|the space of)? ($over|at least|more then)? (about|around)? a? (whole|full|solid|good)? [L] (or (more|longer|so)|straight|in a row|running|on end|continuously|at a (time|stretch)|plus|(go|goes) by|pass|passes|period|window)?',
);
const WITHIN = pattern('within [L]');
const IN_A_WHILE = pattern('(?<!$move|$be|$stay) in L');
const EXACTLY = pattern('(exactly|precisely|only|just) # S');
const ALL_DAY = pattern('(for)? (all|the (whole|entire)|a (whole|full)) day long?');
/** "Watch the porch for two hours" gives the request's own length. */
const OWN_LENGTH = pattern(
  '(?<!(if|$stay|$be) (_|,){0,30}) for [L] (?=(_|,){0,30} if)',
  '(?<=watching (_){0,9}) (?<!(if|$stay|$be) (_|,){0,30}) for [L] (?!(_|,){0,30} (if|$stay))',
  '(?<=if (_){1,20} , (but|only|just|and){0,2}) for [L] only? .',
);

const endAfter = (lengthMs: number, { nowMs }: Now): TimePhrase => ({
  relation: 'until',
  point: { atMs: nowMs + lengthMs },
});

/** Marks lengths that the time phrases hold, and the request's own length as a time phrase. */
function sortLengths(sentence: Sentence, now: Now): void {
  const { nowMs } = now;
  sentence.rewrite(OWN_LENGTH, (a, b, c) => sentence.mark('W', endAfter(sentence.meaning<number>(a || b || c), now)));
  for (const mark of sentence.words.filter((word) => word.startsWith('W'))) {
    const { relation, point } = sentence.meaning<TimePhrase>(mark);
    if (relation !== 'since' || (point.atMs ?? nowMs) >= nowMs) continue;
    sentence.text = sentence.text.replace(` ${mark} `, ` within ${sentence.mark('L', nowMs - (point.atMs ?? 0))} `);
  }
}

function only<Value>(values: Value[], what: string): Value | undefined {
  if (new Set(values).size <= 1) return values[0];
  throw new Declined('unclear', `I found more than one ${what} in that. Make one request for each.`);
}

/** `otherwise` negates the whole condition. */
export function takeMeasures(sentence: Sentence, now: Now, otherwise: boolean): Measures {
  const isFirst = sentence.take(FIRST);
  for (const [words, digits] of NUMBER_WORDS) sentence.rewrite(words, () => digits);
  sentence.rewrite(ORDINAL, (nth) => `in total ${Number.parseInt(nth, 10)}`);
  sentence.rewrite(OR_MORE_AFTER, (count, what) => `at least ${count} ${what}`);
  const together = sentence.take(TOGETHER);
  const counted = isFirst || sentence.has(TIMES);
  if (sentence.has(EXACTLY))
    throw new Declined('unclear', 'I can tell you when there are more than a number, but not exactly so many.');
  sentence.take(COUNT_OF);
  const nobody = sentence.meanings<Mention>('S').some(({ role }) => role === 'nobody');
  const people = sentence.meanings<Mention>('S').filter(({ noun }) => noun === 'person');
  if (nobody && people.some(({ role }) => role === undefined))
    throw new Declined(
      'unclear',
      'I could not tell whether that is about someone or nobody. Make one request for each.',
    );
  const throughout = sentence.has(THROUGHOUT);
  const empty = !sentence.meanings<Mention>('S').some(({ labels }) => labels.includes('scene')) && sentence.take(EMPTY);
  const negations = (sentence.text.match(NEGATION)?.length ?? 0) + Number(nobody) + Number(empty) + Number(otherwise);
  sentence.take(NEGATION);
  const fewer = sentence.take(FEWER);
  if (negations + Number(fewer) > 1) throw new Declined('unclear', 'I could not follow more than one "not" in that.');

  const counts: number[] = [];
  for (const [words, moreThan] of COUNTS) {
    sentence.rewrite(words, (count) => {
      counts.push(moreThan(Number(count)));
      return '';
    });
  }
  sortLengths(sentence, now);
  if (negations === 0 && !fewer && counts.length === 0) {
    sentence.rewrite(WITHIN, (length) => sentence.mark('W', endAfter(sentence.meaning<number>(length), now)));
    if (sentence.has(IN_A_WHILE)) throw new Declined('unclear', 'Give a clock time, or say "for the next 2 hours".');
  }
  const lengths: number[] = [];
  sentence.rewrite(ALL_DAY, () => (sentence.text.includes(' W') ? '' : sentence.mark('L', DAY_MS)));
  sentence.rewrite(LENGTH, (length) => {
    lengths.push(sentence.meaning<number>(length));
    return '';
  });
  const lengthMs = only(lengths, 'length of time');
  // "At least one" is no count.
  const moreThan = only(counts, 'number') || (isFirst ? 0 : undefined);

  if (moreThan !== undefined) sentence.take(TIMES);
  return { negated: negations > 0 || fewer, nobody, empty, throughout, lengthMs, moreThan, counted, together };
}

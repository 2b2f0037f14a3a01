// From a standing request's words to its rule. A word that nothing accounts for refuses the request.
import { rejectLeftovers } from '../../../answers/grammar/leftovers.ts';
import { markedSentence, type Reading, wordsOf } from '../../../answers/grammar/reading.ts';
import { type Found, readSearch } from '../../../answers/grammar/search.ts';
import { ANYTHING, Declined, isAbout, PERSON, type Search } from '../../../answers/query.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import type { HistoryView } from '../../../history/view.ts';
import type { Rule } from '../rule.ts';
import { conditionOf } from './condition.ts';
import { takeFrame } from './frame.ts';
import { takeMeasures } from './measures.ts';
import { takeRecurrence } from './recurrence.ts';
import { timingOf } from './schedule.ts';
import { takeCues, takeOtherMotion } from './verbs.ts';

const NOTHING_ASKED = 'I did not find anything to watch for in that.';
const ONE_AT_A_TIME = 'That sounds like more than one condition. Make one request for each.';

const DAY_RANGE = /\b((?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,7})\.? ?[-–—] ?(?=mon|tue|wed|thu|fri|sat|sun)/gi;

/** Harmless in a question, but not in a condition. */
const MATTERS = pattern(
  '[not|never|no|none|times|earlier|recently|lately|was|were|did|which|how|what (?!$we)|day|business]',
);
const PAST = pattern('(was|were|did) (?!$we)');
const TWO_CONDITIONS = pattern(
  'if (_|,){0,30} S (_|,){0,30} if (_|,){0,30} (S|P)',
  'S (_){1,8} (while|unless|and then|but) (_){0,3} S',
);
const FILLER = pattern(
  'watching|asking|that|happens|occurs|becomes|become|(?<=S) (visit|visits)|of any (kind|sort)|(?<=^|,) (but|and) only',
);

export function plainWords(sentence: Sentence): string[] {
  return sentence.text.split(' ').filter(Boolean);
}

/** The steps that come before names and times are marked. */
export function prepare(
  text: string,
  view: HistoryView,
): { reading: Reading; words: string[]; once: boolean; days?: number[]; recurs: boolean } {
  const plain = new Sentence(wordsOf(text.replace(DAY_RANGE, '$1 to '), view));
  const frame = takeFrame(plain);
  const recurrence = takeRecurrence(plain);
  const words = plainWords(plain);
  return { ...frame, ...recurrence, words, reading: markedSentence(words, view, true) };
}

export function scheduleIn(
  { sentence, now, view }: Reading,
  sense: Parameters<typeof timingOf>[2],
): ReturnType<typeof timingOf> {
  const timing = timingOf(sentence.meanings<TimePhrase>('W'), now, sense);
  if (now.calendar.zone !== view.station.timezone) timing.schedule.zone = now.calendar.zone;
  return timing;
}

/** "Comes in or goes out" is read once for each verb. */
function otherSearch(reading: Reading, text: string | undefined, assumed: Search['subjects']): Search[] {
  if (text === undefined) return [];
  const { sentence } = reading;
  sentence.text = text;
  const { search } = readSearch(reading, false, assumed);
  sentence.take(FILLER);
  rejectLeftovers(sentence);
  return [search];
}

function checkRecognisable({ caveat, search }: Found): void {
  if (caveat && !isAbout(search, 'fall'))
    throw new Declined('unknown', `${caveat} Ask me to watch for "someone" instead.`);
}

export function readRule(text: string, view: HistoryView): Rule {
  const { reading, once, ...recurrence } = prepare(text, view);
  const { sentence, now } = reading;
  if (sentence.has(TWO_CONDITIONS)) throw new Declined('unclear', ONE_AT_A_TIME);
  if (sentence.has(PAST))
    throw new Declined('unclear', 'That sounds like a question about the past. Use "ask" for it.');
  const cues = takeCues(sentence);
  const measures = takeMeasures(sentence, now);
  const evening = cues.back || cues.still || cues.opposite;
  const timing = scheduleIn(reading, { ...recurrence, negated: measures.negated, evening });
  const other = takeOtherMotion(sentence);

  const isGeneral = cues.watching && !sentence.text.includes(' if ');
  const assumed = measures.empty || cues.movement || measures.moreThan ? [PERSON] : isGeneral ? [ANYTHING] : [];
  const lasting = cues.state || measures.lengthMs !== undefined;
  const found = readSearch(reading, lasting && !(measures.counted && !cues.state), assumed);
  const { search } = found;
  sentence.take(FILLER);
  sentence.rewrite(MATTERS, (word) => {
    throw new Declined('unclear', `I did not understand "${word}" in that.`);
  });
  rejectLeftovers(sentence, search.subjects.length > 0);
  const isVague = search.subjects[0] === ANYTHING && !found.said.place && !cues.everywhere;
  if (search.subjects.length === 0 || isVague) throw new Declined('unclear', NOTHING_ASKED);
  checkRecognisable(found);

  const condition = conditionOf({ ...measures, ...cues, ...timing, search });
  const or = otherSearch(reading, other, assumed);
  const { schedule } = timing;
  if (or.length === 0) return { condition, schedule, once };
  const all = [search, ...or].map((each) => (each.event === 'present' ? { ...each, event: 'start' as const } : each));
  const [first, ...rest] = all as [Search, ...Search[]];
  if (measures.negated && condition.kind === 'silence' && /^(start|end)$/.test(first.event)) {
    return { condition: { ...condition, search: { ...first, event: 'present' }, movement: true }, schedule, once };
  }
  const isPlain = !measures.negated && measures.lengthMs === undefined && measures.moreThan === undefined;
  if (!isPlain || all.some(({ event }) => event === 'away')) throw new Declined('unclear', ONE_AT_A_TIME);
  return { condition: { kind: 'happens', search: first, or: rest }, schedule, once };
}

// The steps that every standing request goes through before its condition is read.
import { markedSentence, type Reading, wordsOf } from '../../../answers/grammar/reading.ts';
import { Declined } from '../../../answers/query.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import { NUMBERS, TENS } from '../../../answers/times/vocabulary.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import type { HistoryView } from '../../../history/view.ts';
import { type Frame, takeFrame } from './frame.ts';
import { type Recurrence, takeRecurrence } from './recurrence.ts';
import { isRemark, takeRemarks } from './remarks.ts';
import { type Sense, type Timing, timingOf } from './schedule.ts';

/** Questions read these their own way, in which a "no" makes no difference. */
const BEFORE_MARKING: [RegExp, string][] = [
  [pattern('no (sign|signs|sight|trace) of (?!life)'), 'no'],
  [pattern('(get|gets|got|gotten) (up|out of bed)'), 'is about'],
  [pattern('who (comes|goes) (and|or) (comes|goes)'), 'if someone comes in or goes out'],
  [pattern('(?<=if) (counter|register|till)'), 'the $&'],
  [pattern('(?<=watching (over)?) everything'), 'everywhere'],
  [pattern('the (line|queue) (?=(_){0,4} (is|gets|grows|exceeds|reaches) (_){0,3} #)'), 'the number of people'],
  [pattern('(gets|grows) (?=(longer|bigger|larger) than)'), 'is'],
  [pattern('(bigger|larger|higher) than'), 'over'],
  [pattern('the day (?=_ count|total|footfall|count)'), 'in total the'],
  [pattern('(?<=$be|$get) picked up (?!(by|on) (_){1,3} $camera)'), 'taken away'],
  [pattern('occupancy'), 'the number of people'],
  [pattern('(?<=# _) for the day'), 'in total'],
  [pattern('(?<=door) $go up'), 'opens'],
  [pattern('(?<=minutes|minute|seconds|hour|hours|min|mins) of (opening|being opened|going out|leaving|arriving)'), ''],
  [pattern('(?<=is|are) left (?=(in|on|at) (the|my|our) (?!night|morning|evening|day|weekend))'), 'placed'],
  [pattern('(?<=is|are) left (?=on|inside)'), ''],
  [pattern('neither (?=(_){1,4} nor)'), 'no'],
  [pattern('nor'), 'or'],
  [pattern('(?<=$except) (through|via)'), 'at'],
  [
    pattern('(?<=(in|out|through|via|by) the) (front|back|side) (?=.|after|before|between|at|tonight|asking)'),
    '$& door',
  ],
  [pattern('school (night|nights)'), 'sundays to thursdays at night'],
  [
    pattern(
      '(a|an|any) (continuous|unbroken|uninterrupted|consecutive)? (period|duration|stretch|span|interval) (of|lasting|(?=$over))',
    ),
    '',
  ],
  [pattern('(continuous|consecutive|unbroken|uninterrupted) (?=seconds|minutes|hours|days)'), ''],
  [pattern('^ were (?=on|away|going|out|off)'), 'we are'],
];
const STAYS_PAST = pattern(
  '(stays|stay|remains|remain) [(in|on|at) (_){1,4}?] (past|beyond) (?=/\\d\\S*/|noon|midnight)',
);
const OR_MORE = /\b(\d+) ?\+(?!\d)/g;
const SPELLED_TWICE = new RegExp(`\\b(?:${[...NUMBERS, ...TENS].join('|')}) \\((\\d+)\\)`, 'gi');
const NEGATIONS = pattern('not|never|without|zero|no (?!one|body|later)');
const QUESTION = pattern(
  '(was|were|did) (?!$we)',
  '(?<!(_|,){1,1}) (is|are|has|have|does|where|who|what|how|if (is|are|does|will))',
);
const ASKING = pattern('asking');

export interface Prepared extends Frame {
  reading: Reading;
  /** The words before names and times were marked. */
  words: string[];
  recurrence: Recurrence;
}

export function plainWords(sentence: Sentence): string[] {
  return sentence.text.split(' ').filter(Boolean);
}

/** "She has a carer on weekdays" may be why to watch on those days, on the others, or on all. */
function rejectDaysInRemarks(clauses: string[], view: HistoryView): void {
  for (const clause of clauses.map((text) => new Sentence(text.split(' ').filter(Boolean)))) {
    if (isRemark(markedSentence(clause.words, view, true).sentence) && takeRecurrence(clause).days)
      throw new Declined('unclear', 'I could not tell on which days to watch. Name them in the request itself.');
  }
}

export function prepare(text: string, view: HistoryView): Prepared {
  const plain = new Sentence(wordsOf(text.replace(OR_MORE, 'at least $1 ').replace(SPELLED_TWICE, '$1'), view));
  const frame = takeFrame(plain);
  for (const [words, plainer] of BEFORE_MARKING) plain.rewrite(words, (word) => plainer.replace('$&', word));
  plain.rewrite(STAYS_PAST, (where) => `is still ${where} at`);
  const clauses = plain.text.split(/(?<= ), /);
  const recurrence = takeRecurrence(plain);
  if (recurrence.days && clauses.length > 1) rejectDaysInRemarks(clauses, view);
  const words = plainWords(plain);
  const reading = markedSentence(words, view, true);
  const { sentence, now } = reading;
  if (sentence.text.match(NEGATIONS)?.length !== plain.text.match(NEGATIONS)?.length) {
    throw new Declined('unclear', 'I could not follow the "not" in that.');
  }
  takeRemarks(sentence, now);
  sentence.take(ASKING);
  if (sentence.has(QUESTION))
    throw new Declined('unclear', 'That sounds like a question, rather than something to watch for.');
  return { ...frame, recurrence, words, reading };
}

export function scheduleIn({ sentence, now, view }: Reading, sense: Sense): Timing {
  const timing = timingOf(sentence.meanings<TimePhrase>('W'), now, sense);
  if (now.calendar.zone !== view.station.timezone) timing.schedule.zone = now.calendar.zone;
  return timing;
}

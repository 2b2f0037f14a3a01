// The steps that every standing request goes through before its condition is read.
import { markedSentence, type Reading, wordsOf } from '../../../answers/grammar/reading.ts';
import { Declined } from '../../../answers/query.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import { NUMBERS, TENS } from '../../../answers/times/vocabulary.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import type { HistoryView } from '../../../history/view.ts';
import { type Frame, takeFrame } from './frame.ts';
import { paraphraseCondition } from './paraphrases.ts';
import { type Recurrence, takeRecurrence } from './recurrence.ts';
import { isRemark, takeRemarks } from './remarks.ts';
import { type Sense, type Timing, timingOf } from './schedule.ts';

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
function rejectDaysInRemarks(clauses: string[], days: number[], view: HistoryView): void {
  const asked = clauses
    .map((text) => text.split(' ').filter(Boolean))
    .filter((words) => !isRemark(markedSentence(words, view, true).sentence));
  if (takeRecurrence(new Sentence(asked.flatMap((words) => [...words, ',']))).days?.join() !== days.join())
    throw new Declined('unclear', 'I could not tell on which days to watch. Name them in the request itself.');
}

export function prepare(text: string, view: HistoryView): Prepared {
  const plain = new Sentence(wordsOf(text.replace(OR_MORE, 'at least $1 ').replace(SPELLED_TWICE, '$1'), view));
  const frame = takeFrame(plain);
  paraphraseCondition(plain);
  const clauses = plain.text.split(/(?<= ), /);
  const recurrence = takeRecurrence(plain);
  if (recurrence.days && clauses.length > 1) rejectDaysInRemarks(clauses, recurrence.days, view);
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

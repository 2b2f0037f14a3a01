// The first steps in reading any request: plain words, then marks for its names and times.
import type { HistoryView } from '../../history/view.ts';
import { Declined } from '../query.ts';
import { calendarOf } from '../times/calendar.ts';
import { markTimes, takeZone } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { type Lexicon, lexiconOf } from '../words/lexicon.ts';
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';
import { mendSpelling } from '../words/spelling.ts';
import { tokenize } from '../words/tokens.ts';

const MOST_WORDS = 250;

export interface Reading {
  /** Subjects are marked `S`, places `P`, time phrases `W` and lengths of time `L`. */
  sentence: Sentence;
  view: HistoryView;
  lexicon: Lexicon;
  now: Now;
}

/** Sayings whose words would otherwise be taken for times or names. */
const SAYINGS = pattern(
  'good (morning|afternoon|evening|night|day)|^ (morning|evening) . (?=, (?!after|before|between))',
  '(just|wait|hang on|hold on|give me) (a|one) (second|sec|minute|moment)|when you (get|have) a (second|sec|minute|moment|chance)',
  '(one|1) (more|last|other|quick) (thing|question)|(first|last) question|first (of all|off)|last but not least',
  'have a (nice|good|great|lovely) (day|evening|night|weekend)|thanks a (lot|million|bunch)|(oh|my) (boy|man|god)|^ man .',
  '(is there)? (anything|something) (i|we) (should|need to) (know|be aware of) about? (?=, $aux)|do me a (quick)? favor',
  'my (?=sister|brother|wife|husband|partner|neighbor|mum|mom|dad|son|daughter) _ (asks|wants to know|is asking)',
);

export function wordsOf(text: string, view: HistoryView): string[] {
  const words = tokenize(text);
  if (words.length > MOST_WORDS) throw new Declined('unclear', 'That is too long for me. Ask one short question.');
  return mendSpelling(words, lexiconOf(view).ownWords);
}

/** `ahead` is for standing requests, in which "Friday" and "at 6" are the next ones. */
export function markedSentence(words: string[], view: HistoryView, ahead = false): Reading {
  const lexicon = lexiconOf(view);
  const plain = new Sentence(words);
  plain.rewrite(SAYINGS, () => ',');
  const calendar = calendarOf(takeZone(plain) ?? view.station.timezone);
  const sentence = lexicon.markNames(plain.text.split(' ').filter(Boolean));
  const now = { calendar, nowMs: view.asOfMs, ahead };
  markTimes(sentence, now);
  return { sentence, view, lexicon, now };
}

// The first steps in reading any request: plain words, then marks for its names and times.
import type { HistoryView } from '../../history/view.ts';
import { Declined } from '../query.ts';
import { calendarOf } from '../times/calendar.ts';
import { markTimes, takeZone } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { type Lexicon, lexiconOf } from '../words/lexicon.ts';
import { Sentence } from '../words/sentence.ts';
import { mendSpelling } from '../words/spelling.ts';
import { tokenize } from '../words/tokens.ts';
import { paraphraseWords } from './paraphrases.ts';

const MOST_WORDS = 800;

export interface Reading {
  /** Subjects are marked `S`, places `P`, time phrases `W` and lengths of time `L`. */
  sentence: Sentence;
  view: HistoryView;
  lexicon: Lexicon;
  now: Now;
}

export function wordsOf(text: string, view: HistoryView): string[] {
  const words = tokenize(text);
  if (words.length > MOST_WORDS) throw new Declined('unclear', 'That is too long for me. Ask one short question.');
  return mendSpelling(words, lexiconOf(view).ownWords);
}

/** `ahead` is for standing requests, in which "Friday" and "at 6" are the next ones. */
export function markedSentence(words: string[], view: HistoryView, ahead = false): Reading {
  const lexicon = lexiconOf(view);
  const plain = new Sentence(words);
  paraphraseWords(plain);
  plain.text = plain.text.replace(` ${lexicon.zoneWords} `, ' ');
  const calendar = calendarOf(takeZone(plain) ?? view.station.timezone);
  const sentence = lexicon.markNames(plain.text.split(' ').filter(Boolean));
  const now = { calendar, nowMs: view.asOfMs, ahead };
  markTimes(sentence, now);
  return { sentence, view, lexicon, now };
}
